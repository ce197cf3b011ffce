"""The one kind of text that a GM writes: Markdown with links, marks and comments."""
