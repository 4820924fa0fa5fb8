"""Problems that an author writes in YAML: variables, expressions, and text with slots."""
