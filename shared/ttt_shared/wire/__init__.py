"""The HTTP API's requests and replies. Their docstrings and notes are the OpenAPI text.

Requests refuse unknown fields. Replies accept them, so that older clients keep working.
"""
