FROM node:20.20.2-bookworm-slim AS build
WORKDIR /source
COPY . .
# The image gets the package's own files, and the locked versions of what stays outside the bundle.
RUN npm ci \
  && npm pack --ignore-scripts --pack-destination /tmp \
  && mkdir /goldrun \
  && tar -xzf /tmp/goldrun-*.tgz --strip-components=1 -C /goldrun \
  && npm ci --omit=dev --ignore-scripts --workspaces=false \
  && mv node_modules /goldrun/

FROM node:20.20.2-bookworm-slim
COPY --from=build /goldrun /opt/goldrun
RUN ln -s /opt/goldrun/dist/goldrun.js /usr/local/bin/goldrun \
  && install -d -o node -g node -m 700 /data /backups
ENV NODE_ENV=production GOLDRUN_DATA=/data
USER node
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["goldrun"]
CMD ["serve", "--host", "0.0.0.0"]
