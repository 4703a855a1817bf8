"""State and wiring of the LangGraph state machines."""
