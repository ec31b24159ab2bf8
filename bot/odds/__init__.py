"""A roll's odds and their chart, worked out in other processes so that the bot never stalls."""
