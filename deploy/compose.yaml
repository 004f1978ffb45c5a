# Tableside behind Caddy. Put DOMAIN and SERVER_KEY in a file .env beside this one.
name: tableside

services:
  tableside:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      SERVER_KEY: ${SERVER_KEY:?choose the key that a GM enters to share a campaign}
      # It publishes no port, so only the other containers reach it.
      TRUST_PROXY: uniquelocal
    volumes:
      - data:/data
      - state:/state

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - tableside
    environment:
      DOMAIN: ${DOMAIN:?give the name that points to this computer}
      UPSTREAM: tableside:8080
    ports:
      - '80:80'
      - '443:443'
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  state:
  certificates:
