FROM python:3.13-slim AS build
RUN python -m venv /opt/lexmill
COPY . /src
RUN /opt/lexmill/bin/pip install --no-cache-dir "/src[all]"

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 lexmill
COPY --from=build /opt/lexmill /opt/lexmill
# The kernels are compiled for any processor of this architecture, not just the one that builds the image.
ENV PATH=/opt/lexmill/bin:$PATH LEXMILL_HOME=/home/lexmill/lexmill NUMBA_CPU_NAME=generic
USER lexmill
WORKDIR /home/lexmill
RUN lexmill prepare
ENTRYPOINT ["lexmill"]
CMD ["worker"]
