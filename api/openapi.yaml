openapi: 3.1.0
info:
  title: voxshot
  version: 0.1.0
  summary: Renders voxel worlds to colour and depth.
  description: |
    Every error is a problem document (RFC 9457) whose `detail` gives the cause and the cure.
    Every `GET` answers `HEAD` too, and every reply has an `X-Request-Id`.
  license: {name: MIT, identifier: MIT}
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - {name: frames, description: "Pictures, depth and picking."}
  - {name: worlds, description: "Worlds that are stored once and drawn by their id."}
  - {name: service, description: "Health, metrics and this description. They need no token."}

paths:
  /v1/render:
    post:
      operationId: render
      tags: [frames]
      summary: Render a request or a voxel file
      description: |
        The content tells a request from a voxel file, whatever the `Content-Type` says. One file
        comes back as itself; several come as a tar, or by `Accept` as a zip or as JSON.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      requestBody: {$ref: "#/components/requestBodies/Scene"}
      responses:
        "200": {$ref: "#/components/responses/Frame"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/probe:
    post:
      operationId: probe
      tags: [frames]
      summary: Project points and pick pixels
      parameters:
        - $ref: "#/components/parameters/Overrides"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProbeRequest"}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/Form"}
      responses:
        "200":
          description: Where the points land, and what the pixels show.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProbeAnswer"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds:
    post:
      operationId: storeWorld
      tags: [worlds]
      summary: Store a voxel file, or a request's world with its materials and edits
      description: The id comes from the content, and the world is on the disk before the reply.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      requestBody: {$ref: "#/components/requestBodies/Scene"}
      responses:
        "201": {$ref: "#/components/responses/Stored"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
    get:
      operationId: listWorlds
      tags: [worlds]
      summary: List the stored worlds in the order of their ids
      parameters:
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        - name: after
          in: query
          description: The `next` of the page before.
          schema: {$ref: "#/components/schemas/WorldId"}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorldPage"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}:
    parameters:
      - $ref: "#/components/parameters/WorldId"
    get:
      operationId: describeWorld
      tags: [worlds]
      summary: Describe a stored world
      responses:
        "200":
          description: What storing it told.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorldDescription"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
    delete:
      operationId: removeWorld
      tags: [worlds]
      summary: Remove a stored world
      description: Worlds that were made from it stay whole.
      responses:
        "204": {description: It is gone.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/edits:
    parameters:
      - $ref: "#/components/parameters/WorldId"
    post:
      operationId: editWorld
      tags: [worlds]
      summary: Store an edited copy of a world
      description: In memory the copy shares every untouched chunk and mesh.
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EditsRequest"}
            example:
              edits: [{op: box, from: [0, 0, 0], to: [4, 4, 4], material: brick}]
          multipart/form-data:
            schema: {$ref: "#/components/schemas/Form"}
      responses:
        "201": {$ref: "#/components/responses/Stored"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/voxels:
    parameters:
      - $ref: "#/components/parameters/WorldId"
    get:
      operationId: readVoxels
      tags: [worlds]
      summary: Read a box of voxels
      description: A corner that is left out is that of the tight box. Both are inclusive.
      parameters:
        - name: from
          in: query
          explode: false
          schema: {type: array, items: {type: integer}, minItems: 3, maxItems: 3}
        - name: to
          in: query
          explode: false
          schema: {type: array, items: {type: integer}, minItems: 3, maxItems: 3}
      responses:
        "200":
          description: A NumPy file of uint16 material numbers, indexed [x, y, z].
          content:
            application/octet-stream: {}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/render:
    parameters:
      - $ref: "#/components/parameters/WorldId"
    get:
      operationId: renderWorld
      tags: [frames]
      summary: Render a stored world, as for an image element
      description: The reply has an `ETag`, which `If-None-Match` may send back.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200": {$ref: "#/components/responses/Frame"}
        "304": {description: The client's copy is still right.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /healthz:
    get:
      operationId: health
      tags: [service]
      summary: Whether the process answers
      security: []
      responses:
        "200": {$ref: "#/components/responses/Well"}
        4XX: {$ref: "#/components/responses/Refused"}

  /readyz:
    get:
      operationId: readiness
      tags: [service]
      summary: Whether it takes new work
      security: []
      responses:
        "200": {$ref: "#/components/responses/Well"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /metrics:
    get:
      operationId: metrics
      tags: [service]
      summary: Metrics for Prometheus
      security: []
      responses:
        "200":
          description: The text format, version 0.0.4.
          content:
            text/plain: {}
        4XX: {$ref: "#/components/responses/Refused"}

  /openapi.yaml:
    get:
      operationId: describeApi
      tags: [service]
      summary: This description
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml: {}
        4XX: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed under `/v1/` when the service has a `--token`.

  parameters:
    WorldId:
      name: id
      in: path
      required: true
      schema: {$ref: "#/components/schemas/WorldId"}
    Overrides:
      name: overrides
      in: query
      description: |
        Any key of the request by its dotted path, over the body. The short names are `width`,
        `height`, `files`, `quality`, `background`, `preset`, `yaw`, `pitch`, `fov` and `hour`.
      schema: {type: object, additionalProperties: {type: string}}
      example: {width: "512", camera.position: "1,2,3"}

  requestBodies:
    Scene:
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Request"}
          example:
            scene: {world: {generate: {type: terrain, seed: 7}}}
            output: {files: [color.png, depth.npy]}
        application/octet-stream: {}
        multipart/form-data:
          schema: {$ref: "#/components/schemas/Form"}

  responses:
    Frame:
      description: The files that `output.files` names.
      headers:
        Server-Timing:
          description: Milliseconds spent in `queue`, `load`, `render` and `encode`.
          required: true
          schema: {type: string}
        Voxshot-Chunks-Rebuilt:
          description: The chunks that were meshed for this reply.
          required: true
          schema: {type: integer}
        Voxshot-Warning:
          description: One for each warning; bytes that are not ASCII are percent-encoded.
          schema: {type: string}
      content:
        image/png: {}
        image/apng: {}
        application/octet-stream: {}
        application/x-tar: {}
        application/zip: {}
        application/json:
          schema:
            anyOf:
              - $ref: "#/components/schemas/FrameDescription"
              - type: object
                description: Several files, by name.
                additionalProperties: {type: string, contentEncoding: base64}
    Stored:
      description: The world is stored.
      headers:
        Location:
          required: true
          schema: {type: string}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/WorldDescription"}
    Well:
      description: It does.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [status]
            properties:
              status: {const: ok}
    Refused:
      description: |
        400 unreadable JSON or form; 401 no valid token; 403 a path outside `--root`; 404 no such
        route, world or file; 405 another method is needed (see `Allow`); 413 past a limit of size;
        415 no known format; 422 a wrong value or a damaged file; 429 full (see `Retry-After`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Failed:
      description: |
        500 a fault of the system; 503 past `--timeout`, or shutting down; 507 the disk is full.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    Problem:
      type: object
      additionalProperties: false
      required: [title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause and the cure.}
        pointer: {type: string, description: The JSON pointer of the value at fault.}
    WorldId:
      type: string
      pattern: "^[0-9a-f]{64}$"
    WorldPage:
      type: object
      additionalProperties: false
      required: [worlds, next]
      properties:
        worlds:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, bytes]
            properties:
              id: {$ref: "#/components/schemas/WorldId"}
              bytes: {type: integer, description: Its size on the disk.}
        next:
          type: [string, "null"]
          description: Send it as `after` for the next page; null on the last.
    WorldDescription:
      type: object
      additionalProperties: false
      required: [id, format, min, size, voxels, materials, warnings]
      properties:
        id: {$ref: "#/components/schemas/WorldId"}
        format: {type: string, description: What it was read from.}
        min:
          description: The low corner of the tight box.
          type: array
          items: {type: integer}
        size:
          type: array
          items: {type: integer}
        voxels: {type: number}
        materials:
          type: object
          description: Voxels by the name of their material, hidden ones too.
          additionalProperties: {type: number}
        warnings:
          type: array
          items: {type: string}
    Form:
      type: object
      description: |
        A `request` part, and the files that it names by their file names. A single file that it
        does not name is the world; that file needs no `request`.
      properties:
        request: {type: string, contentMediaType: application/json}
      additionalProperties: {contentMediaType: application/octet-stream}
    Request: {type: object}
    ProbeRequest: {type: object}
    EditsRequest: {type: object}
    ProbeAnswer: {type: object}
    FrameDescription: {type: object}
