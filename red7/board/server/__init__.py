"""The board over HTTP. Only this folder knows of sockets and threads."""
