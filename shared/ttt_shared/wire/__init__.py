"""The HTTP API's requests and replies. Their fields' notes are the OpenAPI text.

Requests refuse unknown fields. Replies accept them, so that older clients keep working. A field
of a reply has a default if an older service leaves it out.
"""
