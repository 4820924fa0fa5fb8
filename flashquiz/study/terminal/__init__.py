"""The quiz as the student meets it: the dialogue, the keyboard and reports."""
