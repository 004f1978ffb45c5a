# Add it to compose.yaml for PostgreSQL in place of SQLite, with POSTGRES_PASSWORD in .env.
services:
  tableside:
    environment:
      DATABASE_URL: postgres://tableside@postgres/tableside
      # Outside the URL, it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tableside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tableside]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
