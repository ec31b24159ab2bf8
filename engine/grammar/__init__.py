"""The post grammar: from a message to marked lines, from a line to a move, and back again."""
