"""The event store: one SQLite file that keeps a stream's documents and events."""
