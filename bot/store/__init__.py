"""The database. Each module holds one kind of record and its queries. Times are Unix seconds."""
