"""The JSON-RPC 2.0 server behind `referee serve`."""
