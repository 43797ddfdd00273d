"""Questions to a model about Korean that exists: second opinions on doubts, and proofreading."""
