# From the repository's root: docker build -f deploy/Dockerfile -t tableside .

# The full image has the compiler that SQLite needs where no prebuilt copy can be downloaded.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/node/sync-server/main.js \
  && ln -s /app/dist/node/sync-server/main.js /usr/local/bin/tableside \
  && install -d -o node -g node -m 700 /data /state
ENV HOST=0.0.0.0 PORT=8080 DATA_DIR=/data XDG_STATE_HOME=/state
USER node
VOLUME /data /state
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["tableside"]
CMD ["serve"]
