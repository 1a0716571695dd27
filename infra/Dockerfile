FROM node:20.20.2-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci \
  && npm pack --ignore-scripts --pack-destination /tmp \
  && mkdir /goldrun \
  && tar -xzf /tmp/goldrun-*.tgz --strip-components=1 -C /goldrun \
  && cp package-lock.json /goldrun/
# The image gets the package's own files, and the locked versions of only what stays outside the bundle.
WORKDIR /goldrun
RUN npm pkg delete workspaces devDependencies && npm install --ignore-scripts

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
