"""The MCP server: tools, resources and prompts."""

from quacks_mcp.server.app import build_server, serve_stdio

__all__ = ["build_server", "serve_stdio"]
