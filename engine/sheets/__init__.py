"""Any game's sheet as text: `Key: value` lines, TOML or JSON in, and `Key: value` lines out."""
