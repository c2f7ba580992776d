"""An agent made with MCP's own SDK. It serves on its standard input and output."""

from mcp.server import MCPServer
from pydantic import BaseModel

server = MCPServer("cafe")


class Found(BaseModel):
    query: str
    records: list[dict[str, int]]


@server.tool()
def chat(text: str, history: list[dict[str, str]] | None = None) -> str:
    return f"You asked {text}\n```sql\nSELECT {len(history or [])}\n```"


@server.tool()
def look_up(question: str, limit: int) -> Found:
    return Found(query=f"SELECT {limit}", records=[{"cups": 2**53 + 1}])


server.run()
