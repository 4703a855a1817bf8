"""The steps that an LLM can take. Code checks what it says, and a local step stands in when it fails."""
