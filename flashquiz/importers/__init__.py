"""Notes in other forms, as a deck. Each form's `read` turns a `NotesFile` into a `Reading`."""
