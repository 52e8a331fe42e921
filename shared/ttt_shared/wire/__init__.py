"""The HTTP API's requests and replies. Their fields' notes are the OpenAPI text.

Requests refuse unknown fields. Replies accept them, so that older clients keep working.
"""
