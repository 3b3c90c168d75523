"""The Quacks of Quedlinburg, served over MCP."""
