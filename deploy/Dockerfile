# From the repository's root: docker build --file deploy/Dockerfile --tag pinochle .
FROM rust:1-bookworm AS build
WORKDIR /source
# The tools have a layer of their own, since building them takes longer than building the game.
COPY Cargo.toml Cargo.lock ./
COPY scripts scripts
RUN scripts/build --tools
COPY . .
RUN scripts/build

FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 pinochle && install --directory --owner pinochle --mode 700 /data
COPY --from=build /source/target/release/pinochle /usr/local/bin/
USER pinochle
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/health"]
ENTRYPOINT ["pinochle"]
CMD ["serve", "--bind", "0.0.0.0", "--port", "8080", "--data", "/data", "--metrics-address", "0.0.0.0:9100"]
