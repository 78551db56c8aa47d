FROM python:3.15-slim AS build
RUN python -m venv /opt/lexmill
COPY . /src
RUN /opt/lexmill/bin/pip install --no-cache-dir "/src[all]"

FROM python:3.15-slim
RUN useradd --create-home --uid 10001 lexmill
COPY --from=build /opt/lexmill /opt/lexmill
ENV PATH=/opt/lexmill/bin:$PATH LEXMILL_HOME=/home/lexmill/lexmill
USER lexmill
WORKDIR /home/lexmill
RUN lexmill prepare --portable
ENTRYPOINT ["lexmill"]
CMD ["worker"]
