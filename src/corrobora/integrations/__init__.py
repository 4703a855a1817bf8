"""Corrobora inside other programs: an MCP server, LangChain tools and LangGraph subgraphs."""
