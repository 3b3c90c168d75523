"""The Quacks of Quedlinburg, served over MCP."""

__version__ = "0.2.0"
