# Keeps the games in PostgreSQL:
#   POSTGRES_PASSWORD=... docker compose -f compose.yaml -f compose.postgres.yaml up
services:
  ai:
    environment:
      TTT_DATABASE_URL: postgresql://ttt@postgres/ttt
      # Apart from the URL, so that no character in it needs quoting.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: ttt
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ttt]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
