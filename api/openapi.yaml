openapi: 3.1.0
info:
  title: voxshot
  version: 0.1.0
  summary: Renders voxel worlds to colour and depth.
  description: |
    Every error is a problem document (RFC 9457) whose `detail` gives the cause and the cure.
    Every `GET` answers `HEAD` too, and every reply has an `X-Request-Id`.
    A body may have a `Content-Encoding` of `gzip` or `deflate`.
  license: {name: MIT, identifier: MIT}
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - {name: frames, description: "Pictures, depth and picking."}
  - {name: worlds, description: "Worlds that are stored once and drawn by their id."}
  - {name: tiles, description: "A stored world as a map of XYZ tiles."}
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

  /v1/batch:
    post:
      operationId: batch
      tags: [frames]
      summary: Render many requests into one streamed tar
      description: |
        The body is JSON Lines: a request with a `name` on each. The tar holds `NAME/FILE` in the
        order of the lines, and ends with `results.jsonl`, which has `name`, `status` (`ok` or
        `error`) and any `error` or `warnings` for each line. A bad line fails alone. The query
        and the deadline apply to each line. In a form, the lines are the part `request`, beside
        the files that they name.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      requestBody:
        required: true
        content:
          application/jsonl: {}
          multipart/form-data: {}
      responses:
        "200":
          description: The files, as they are finished.
          content:
            application/x-tar: {}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/compare:
    post:
      operationId: compare
      tags: [frames]
      summary: Check a request against its baseline
      description: |
        Gives the verdict that `voxshot snapshot` gives for one case. A verdict of any status is a
        200; a baseline that is damaged, or is a Git LFS pointer, is a 422.
      parameters:
        - $ref: "#/components/parameters/Overrides"
        - name: max_pixels_changed
          in: query
          description: The pixels that may differ.
          schema: {type: integer, minimum: 0, maximum: 4294967295, default: 0}
        - name: max_color_delta
          in: query
          description: By how much an 8-bit channel may differ.
          schema: {type: integer, minimum: 0, maximum: 255, default: 0}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              description: |
                A form as for a frame, with the baseline. Its parts may have other names, if their
                file names end in `color.png`, `depth.png` and `.voxels`.
              allOf:
                - $ref: "#/components/schemas/Form"
                - type: object
                  properties:
                    color: {type: string, contentMediaType: image/png}
                    depth: {type: string, contentMediaType: image/png}
                    voxels: {type: string, contentMediaType: application/octet-stream}
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdict"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds:
    post:
      operationId: storeWorld
      tags: [worlds]
      summary: Store a voxel file, or a request's world with its materials and edits
      description: |
        The id comes from the content, and the world is on the disk before the reply. Actors are
        no part of a world: they are left out, with a warning.
      parameters:
        - $ref: "#/components/parameters/Overrides"
        - name: temporary
          in: query
          description: Keeps the world in this process's memory only, until the cache evicts it.
          schema: {type: boolean, default: false}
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
      description: The reply has an `ETag`, which `If-None-Match` or `If-Match` may send back.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200": {$ref: "#/components/responses/Frame"}
        "304": {description: The client's copy is still right.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/tiles/{view}:
    parameters:
      - $ref: "#/components/parameters/WorldId"
      - $ref: "#/components/parameters/MapView"
    get:
      operationId: describePyramid
      tags: [tiles]
      summary: Tell a map's zooms, and where the world lies on it
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200":
          description: The pyramid.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pyramid"}
        "304": {description: The client's copy is still right.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.png:
    parameters:
      - $ref: "#/components/parameters/WorldId"
      - $ref: "#/components/parameters/MapView"
      - {name: z, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: x, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: y, in: path, required: true, schema: {type: integer, minimum: 0}}
    get:
      operationId: renderTile
      tags: [tiles]
      summary: Render one tile
      description: |
        `z` runs up to `maxzoom`, and `x` and `y` to 2^z - 1, from the top left; past that the
        answer is 404. The query may set the scene and the look, but no camera, size or files.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200":
          description: 256 pixels square, transparent where nothing is, with an `ETag`.
          content:
            image/png: {}
        "304": {description: The client's copy is still right.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.jpg:
    parameters:
      - $ref: "#/components/parameters/WorldId"
      - $ref: "#/components/parameters/MapView"
      - {name: z, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: x, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: y, in: path, required: true, schema: {type: integer, minimum: 0}}
    get:
      operationId: renderJpegTile
      tags: [tiles]
      summary: Render one tile as JPEG
      description: |
        `z` runs up to `maxzoom`, and `x` and `y` to 2^z - 1, from the top left; past that the
        answer is 404. The query may set the scene and the look, but no camera, size or files.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200":
          description: 256 pixels square, white where nothing is, with an `ETag`.
          content:
            image/jpeg: {}
        "304": {description: The client's copy is still right.}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}

  /v1/worlds/{id}/tiles/{view}/{z}/{x}/{y}.webp:
    parameters:
      - $ref: "#/components/parameters/WorldId"
      - $ref: "#/components/parameters/MapView"
      - {name: z, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: x, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {name: y, in: path, required: true, schema: {type: integer, minimum: 0}}
    get:
      operationId: renderWebpTile
      tags: [tiles]
      summary: Render one tile as WebP
      description: |
        `z` runs up to `maxzoom`, and `x` and `y` to 2^z - 1, from the top left; past that the
        answer is 404. The query may set the scene and the look, but no camera, size or files.
      parameters:
        - $ref: "#/components/parameters/Overrides"
      responses:
        "200":
          description: 256 pixels square, transparent where nothing is, with an `ETag`.
          content:
            image/webp: {}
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

  /request.schema.json:
    get:
      operationId: describeRequest
      tags: [service]
      summary: The JSON Schema of a request, for editors
      security: []
      responses:
        "200":
          description: Draft 2020-12, derived from `Request` in this description.
          content:
            application/schema+json: {}
        4XX: {$ref: "#/components/responses/Refused"}

  /:
    get:
      operationId: playground
      tags: [service]
      summary: The playground
      security: []
      responses:
        "200":
          description: A page for trying requests in a browser.
          content:
            text/html: {}
        4XX: {$ref: "#/components/responses/Refused"}

  /playground/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      operationId: playgroundFile
      tags: [service]
      summary: A part of the playground
      security: []
      responses:
        "200":
          description: Only the page needs these, and their names may change.
          content:
            text/javascript: {}
            text/css: {}
            text/html: {}
            image/svg+xml: {}
            application/json: {}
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
    MapView:
      name: view
      in: path
      required: true
      schema: {type: string, enum: [top, isometric]}
    Overrides:
      name: overrides
      in: query
      description: |
        Any key of the request by its dotted path, over the body. The short names are `width`,
        `height`, `files`, `quality`, `image-quality`, `samples`, `exposure`, `background`,
        `preset`, `yaw`, `pitch`, `fov`, `scale`, `dimension`, `min-y`, `max-y` and `hour`.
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
        image/jpeg: {}
        image/webp: {}
        image/gif: {}
        text/plain: {}
        application/octet-stream: {}
        application/x-tar: {}
        application/zip: {}
        application/json:
          schema:
            anyOf:
              - $ref: "#/components/schemas/FrameDescription"
              - type: object
                description: "`transforms.json` or `sheet.json`, in nerfstudio's and TexturePacker's forms."
                required: [frames]
                properties:
                  frames: {type: array, items: {type: object}}
                additionalProperties: true
              - type: object
                description: "`info.json`, which holds what `voxshot info` prints."
                required: [format, voxels]
                properties:
                  format: {type: string}
                  voxels: {type: integer}
                additionalProperties: true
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
        400 unreadable JSON or form; 401 no valid token; 403 a path outside `--root`, a `Host` that
        `--host` does not name, an `Origin` that `--cors` does not name, or listing or deleting that
        needs `--open`; 404 no such route, world or file; 405 another method is needed (see
        `Allow`); 412 `If-Match` does not hold; 413 past a limit of size; 415 no known format or
        `Content-Encoding`; 422 a wrong value or a damaged file; 425 shutting down, if the request
        has `Voxshot-Draining-Status: 425`; 429 full (see `Retry-After`).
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
        errors:
          description: All mistakes of a request's document, up to 32. The first is the one above.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [detail, pointer]
            properties:
              detail: {type: string}
              pointer: {type: string}
    WorldId:
      type: string
      pattern: "^[0-9a-f]{64}$"
    Pyramid:
      type: object
      additionalProperties: false
      required: [view, minzoom, maxzoom, tile_size, scale, world_to_pixel, pixel_bounds, min, size,
                 camera, background]
      properties:
        view: {type: string, enum: [top, isometric]}
        minzoom: {type: integer, const: 0}
        maxzoom: {type: integer, minimum: 0}
        tile_size: {type: integer, const: 256}
        scale: {type: number, description: "A voxel's width in pixels, at `maxzoom`."}
        world_to_pixel:
          description: Two rows, which take [x, y, z, 1] to a pixel's x and y at `maxzoom`.
          type: array
          items: {type: array, items: {type: number}}
        pixel_bounds:
          description: Left, top, right and bottom of the world's box, in pixels at `maxzoom`.
          type: array
          items: {type: number}
        min: {type: array, items: {type: number}, description: The low corner of what is visible.}
        size: {type: array, items: {type: number}, description: The size of what is visible.}
        camera:
          description: As a request's `camera`, it shows all of zoom z in 256 x 2^z pixels square.
          type: object
        background: {type: string, description: "`transparent`, or a colour."}
    Verdict:
      type: object
      additionalProperties: false
      required: [status, pixels, color_delta, depth_delta, changes, cause, message, limits, revision]
      properties:
        status:
          enum: [passed, changed, missing]
          description: "`missing`: the form lacks the colour or the depth."
        pixels: {type: integer, description: Those that differ in colour or in depth.}
        color_delta: {type: integer, description: The largest difference in a channel.}
        depth_delta:
          type: number
          description: The largest difference in world units, where both show a surface.
        changes:
          type: array
          description: Boxes around the changed voxels; without a baseline of voxels, those in view.
          items:
            type: object
            additionalProperties: false
            required: [kind, from, to, voxels]
            properties:
              kind: {enum: [added, removed, recolored]}
              from: {$ref: "#/components/schemas/Voxel"}
              to: {$ref: "#/components/schemas/Voxel"}
              voxels: {type: integer, description: How many of the box's voxels changed.}
              frame: {type: integer, description: "The frame of the voxel file, if not the first."}
        cause:
          enum: [scene, size, camera, revision, null]
          description: What changed; null unless the status is `changed`.
        message:
          type: string
          description: The verdict in words, as lines.
          examples: ["1 voxel added at (11, 1, 9)"]
        limits:
          type: object
          additionalProperties: false
          required: [max_pixels_changed, max_color_delta]
          properties:
            max_pixels_changed: {type: integer}
            max_color_delta: {type: integer}
        revision: {type: integer}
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
        items:
          type: object
          description: What a builder collects, by name. Only a world with a game's blocks has it.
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
    Request:
      description: |
        What to draw, from where, and which files to make. Every key is optional. An unknown or
        repeated key, a wrong type, a number out of range and a contradiction are errors.
      type: object
      additionalProperties: false
      properties:
        scene: {$ref: "#/components/schemas/Scene"}
        camera: {$ref: "#/components/schemas/Camera"}
        output: {$ref: "#/components/schemas/Output"}
        animation: {$ref: "#/components/schemas/Animation"}
        name: {$ref: "#/components/schemas/Name"}
        description: {$ref: "#/components/schemas/Remark"}
        $schema: {$ref: "#/components/schemas/Remark"}
      examples:
        - scene:
            world: {generate: {type: terrain, seed: 7}}
            environment: {hour: 16.5}
          camera: {preset: isometric}
          output: {files: [color.png, depth.npy]}
    ProbeRequest:
      description: A request, with the points and pixels to ask about.
      type: object
      additionalProperties: false
      properties:
        scene: {$ref: "#/components/schemas/Scene"}
        camera: {$ref: "#/components/schemas/Camera"}
        output: {$ref: "#/components/schemas/Output"}
        points:
          description: Points of the world, to be found in the image.
          type: array
          maxItems: 65536
          items: {$ref: "#/components/schemas/Point"}
        pixels:
          description: Pixels of the image as [column, row], to be told what they show.
          type: array
          maxItems: 65536
          items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 0}}
        name: {$ref: "#/components/schemas/Name"}
        description: {$ref: "#/components/schemas/Remark"}
        $schema: {$ref: "#/components/schemas/Remark"}
      examples:
        - scene: {edits: [{op: set, at: [0, 0, 0], material: brick}]}
          points: [[0.5, 1, 0.5]]
          pixels: [[400, 300]]
    EditsRequest:
      description: Changes to a stored world.
      type: object
      additionalProperties: false
      properties:
        materials: {$ref: "#/components/schemas/Materials"}
        edits: {$ref: "#/components/schemas/Edits"}
        name: {$ref: "#/components/schemas/Name"}
        description: {$ref: "#/components/schemas/Remark"}
        $schema: {$ref: "#/components/schemas/Remark"}
      examples:
        - edits: [{op: set, at: [3, 9, 4], material: air}]
    Name: {type: string, description: Names the item in a batch.}
    Remark: {type: string, description: For people and editors; it changes nothing.}
    Point:
      description: "[x, y, z], with +y up, north at -z and east at +x."
      type: array
      minItems: 3
      maxItems: 3
      items: {type: number}
    Voxel:
      description: Three whole numbers. Voxel [x, y, z] fills the cube from there to 1 further.
      type: array
      minItems: 3
      maxItems: 3
      items: {type: integer, minimum: -2147483648, maximum: 2147483647}
    Pair: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
    Matrix:
      description: Column by column, as GLSL and WGSL take it.
      type: array
      minItems: 16
      maxItems: 16
      items: {type: number}
    Color:
      description: "`#rgb`, `#rrggbb`, `#rrggbbaa` or one of CSS's names, in sRGB."
      type: string
      pattern: "^(#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$"
      examples: ["#e0b020"]
    File:
      description: A path from the request's folder or from `--root`, or a form part's file name.
      type: string
    Data: {type: string, contentEncoding: base64, description: A whole file in base64.}
    Scene:
      description: What there is to see.
      type: object
      additionalProperties: false
      properties:
        world: {$ref: "#/components/schemas/World"}
        materials: {$ref: "#/components/schemas/Materials"}
        edits: {$ref: "#/components/schemas/Edits"}
        packs:
          description: |
            The game's own files, resource packs and the like, which give blocks their looks. A
            later one wins, and all lie on top of those of `--pack`. A pack's kind is told from its
            content.
          type: array
          maxItems: 512
          items:
            description: One of `file` and `data`.
            type: object
            additionalProperties: false
            properties:
              file: {$ref: "#/components/schemas/File"}
              data: {$ref: "#/components/schemas/Data"}
        actors:
          description: Meshes and voxel models, placed freely and tested against the world's depth.
          type: array
          items: {$ref: "#/components/schemas/Actor"}
        environment: {$ref: "#/components/schemas/Environment"}
        overlay:
          description: Flat things, painted last and in order, into the colour only.
          type: array
          items: {$ref: "#/components/schemas/OverlayItem"}
    World:
      description: |
        One source (`id`, `file`, `data` or `generate`), to which `up`, `offset` and then `crop`,
        `min_y` and `max_y` are applied in that order. A file's type is told from its content.
      type: object
      additionalProperties: false
      properties:
        id: {type: string, description: A stored world.}
        file: {$ref: "#/components/schemas/File"}
        data: {$ref: "#/components/schemas/Data"}
        generate:
          description: A world made from a seed, with its low corner at the origin.
          type: object
          additionalProperties: false
          properties:
            type:
              description: Hills, hills with a settlement, or a Menger sponge.
              enum: [terrain, village, menger]
              default: terrain
            seed: {type: integer, default: 0, description: Each gives another world.}
            size:
              $ref: "#/components/schemas/Voxel"
              description: 128 x 64 x 128 by default, and 81 a side for `menger`.
        up:
          description: With `z`, (x, y, z) becomes (x, z, -1 - y).
          enum: ["y", z]
          default: "y"
        frame: {type: integer, minimum: 0, description: "Of an animated file, from 0."}
        height:
          description: The voxels that white stands for in a PNG height map.
          type: integer
          minimum: 1
          maximum: 65535
        dimension:
          description: |
            The dimension of a game's world: `overworld`, `nether`, `end` or a data pack's
            namespaced name. By default it is the first of these that the world has.
          type: string
          examples: [nether]
        array:
          description: How a NumPy array is read. By default its type, shape and range decide.
          type: object
          additionalProperties: false
          properties:
            key: {type: string, description: The array of an `.npz`.}
            index: {type: integer, minimum: 0, description: One of a batch.}
            channels: {enum: [first, last], description: The axis of colours or class scores.}
            above: {type: number, description: Only greater values are solid.}
            below: {type: number, description: Only lesser values are solid.}
            empty:
              description: The values that are empty, in place of 0.
              type: array
              maxItems: 256
              items: {type: number}
            as: {enum: [materials, labels, values, colors], description: What a value means.}
            colormap:
              description: The colours of `values`.
              enum: [viridis, magma, inferno, plasma, coolwarm, gray]
              default: viridis
        unfinished:
          description: |
            Also reads the Minecraft chunks that the game has not finished and never shows.
            Without it they are left out, unless the world has no other.
          type: boolean
          default: false
        offset: {$ref: "#/components/schemas/Voxel", description: Moves the world.}
        min_y:
          description: Leaves out all that lies below this height.
          type: integer
          minimum: -2147483648
          maximum: 2147483647
        max_y:
          description: Leaves out all that lies above this height.
          type: integer
          minimum: -2147483648
          maximum: 2147483647
        roof:
          description: |
            With `false`, each column of a dimension that has a ceiling is taken off from there down
            to its first air. That is the default for tiles and for a fitted camera.
          type: boolean
        crop:
          description: Keeps the box between two corners, both included. The cut shows solid faces.
          type: object
          additionalProperties: false
          required: [from, to]
          properties:
            from: {$ref: "#/components/schemas/Voxel"}
            to: {$ref: "#/components/schemas/Voxel"}
      examples:
        - {generate: {type: village, seed: 3, size: [64, 48, 64]}, up: "y", offset: [-32, 0, -32]}
        - {generate: {type: menger}, crop: {from: [0, 0, 0], to: [80, 40, 80]}}
    Materials:
      description: By name. Each defines a material, or changes those of that name in the world.
      type: object
      additionalProperties: {$ref: "#/components/schemas/Material"}
    Material:
      description: What is left out stays as it is. A new material starts as a plain grey cube.
      type: object
      additionalProperties: false
      properties:
        color:
          $ref: "#/components/schemas/Color"
          description: A plain colour, or with `texture` the pattern's new colour.
        texture:
          description: One for all faces, or one each for `top`, `side` and `bottom`.
          anyOf:
            - $ref: "#/components/schemas/Texture"
            - type: object
              additionalProperties: false
              properties:
                top: {$ref: "#/components/schemas/Texture"}
                side: {$ref: "#/components/schemas/Texture"}
                bottom: {$ref: "#/components/schemas/Texture"}
        opacity: {type: number, minimum: 0, maximum: 1, description: 1 is opaque.}
        emissive:
          description: From 1, or true, it shows its full colour in the dark. More casts more light.
          type: [number, boolean]
          minimum: 0
          maximum: 10000
        roughness: {type: number, minimum: 0, maximum: 1, description: In a photo; 0 is a mirror.}
        metallic: {type: number, minimum: 0, maximum: 1, description: In a photo.}
        ior: {type: number, minimum: 1, maximum: 4, description: The index of refraction in a photo.}
        animated: {type: boolean, description: Its texture drifts with the ticks.}
        shape:
          description: Its form at every quality but `draft`.
          anyOf:
            - $ref: "#/components/schemas/ShapeName"
            - $ref: "#/components/schemas/Shape"
        hidden: {type: boolean, description: "It is counted, but not drawn."}
      examples:
        - {color: "#40c0ff", opacity: 0.5, emissive: 0.3, animated: false, hidden: false}
        - {texture: {top: snow, side: stone, bottom: dirt}, shape: slab}
    Texture:
      description: A built-in material's texture, or a PNG.
      anyOf:
        - enum: [grass, dirt, stone, wood, water, brick, sand, leaves, snow, planks, glass, gravel,
                 lamp, lava, metal]
        - type: object
          additionalProperties: false
          properties:
            file: {$ref: "#/components/schemas/File"}
            data: {$ref: "#/components/schemas/Data"}
    ShapeName:
      description: A form made of boxes.
      enum: [cube, slab, stairs, inner_stairs, outer_stairs, layer, carpet, liquid, post, fence,
             gate, wall, pane, bars, door, trapdoor, ladder, vine, rail, rail_curve, rail_slope,
             wire, tuft, flower, sapling, bush, crop, reeds, mushroom, spike, fire, web, torch,
             wall_torch, lantern, candle, campfire, button, plate, knob, pot, sign, wall_sign,
             hanging_sign, banner, wall_banner, bed, chest, basin, hopper, anvil, stand, scaffold]
    Shape:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {$ref: "#/components/schemas/ShapeName"}
        facing:
          description: Stairs rise toward it.
          enum: [north, east, south, west]
          default: north
        half:
          description: Whether its base is on the floor, on the ceiling or on the wall behind it.
          enum: [bottom, top, back]
          default: bottom
        level:
          description: Its size in sixteenths, for a layer, a liquid, a crop and the like.
          type: integer
          minimum: 1
          maximum: 16
        open: {type: boolean, description: "For a door, a gate or a trapdoor."}
      examples:
        - {type: stairs, facing: east, half: top}
        - {type: layer, level: 4}
        - {type: door, open: true}
    MaterialName:
      description: A material's name, a built-in's number or a colour. `air` and 0 are nothing.
      type: [string, integer]
      minimum: 0
      maximum: 15
      examples: [brick, 6, "#e0b020"]
    Edits:
      description: Applied in order, after `materials`. Every `from` and `to` is included.
      type: array
      items: {$ref: "#/components/schemas/Edit"}
    Edit:
      oneOf:
        - description: One voxel.
          type: object
          additionalProperties: false
          required: [op, at, material]
          properties:
            op: {const: set}
            at: {$ref: "#/components/schemas/Voxel"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: The box between any two opposite corners.
          type: object
          additionalProperties: false
          required: [op, from, to, material]
          properties:
            op: {const: box}
            from: {$ref: "#/components/schemas/Voxel"}
            to: {$ref: "#/components/schemas/Voxel"}
            hollow: {$ref: "#/components/schemas/Hollow"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: The voxels within `radius` of the voxel `center`; halves give an even width.
          type: object
          additionalProperties: false
          required: [op, center, radius, material]
          properties:
            op: {const: sphere}
            center: {$ref: "#/components/schemas/Point"}
            radius: {$ref: "#/components/schemas/Radius"}
            hollow: {$ref: "#/components/schemas/Hollow"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: Around the axis from `from` to `to`, or upright on `center`.
          type: object
          additionalProperties: false
          required: [op, radius, material]
          properties:
            op: {const: cylinder}
            from: {$ref: "#/components/schemas/Voxel"}
            to: {$ref: "#/components/schemas/Voxel"}
            center: {$ref: "#/components/schemas/Voxel", description: The middle of its base.}
            height: {type: integer, minimum: 1, description: In voxels.}
            radius: {$ref: "#/components/schemas/Radius"}
            hollow: {$ref: "#/components/schemas/Hollow"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: A line one voxel thick.
          type: object
          additionalProperties: false
          required: [op, from, to, material]
          properties:
            op: {const: line}
            from: {$ref: "#/components/schemas/Voxel"}
            to: {$ref: "#/components/schemas/Voxel"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: Turns `find` into `material`, everywhere or in a box.
          type: object
          additionalProperties: false
          required: [op, find, material]
          properties:
            op: {const: replace}
            find: {$ref: "#/components/schemas/MaterialName"}
            from: {$ref: "#/components/schemas/Voxel"}
            to: {$ref: "#/components/schemas/Voxel"}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: Many single voxels.
          type: object
          additionalProperties: false
          required: [op, list]
          properties:
            op: {const: voxels}
            list:
              description: Each is [x, y, z, material], or [x, y, z] for the edit's `material`.
              type: array
              items: {type: array, minItems: 3, maxItems: 4, items: {type: [integer, string]}}
            material: {$ref: "#/components/schemas/MaterialName"}
        - description: Voxels drawn in characters, with the first one at `at` or the origin.
          type: object
          additionalProperties: false
          required: [op, layers, legend]
          properties:
            op: {const: layers}
            at: {$ref: "#/components/schemas/Voxel"}
            layers:
              description: From the bottom up. Rows go south, and their characters east.
              type: array
              items: {type: array, items: {type: string}}
            legend:
              description: By character. A space or a full stop with no entry changes nothing.
              type: object
              additionalProperties: {$ref: "#/components/schemas/MaterialName"}
        - description: Another world, with the low corner of its tight box at `at` or the origin.
          type: object
          additionalProperties: false
          required: [op, world]
          properties:
            op: {const: paste}
            world: {$ref: "#/components/schemas/World"}
            at: {$ref: "#/components/schemas/Voxel"}
            turns: {type: integer, description: Quarter turns; 1 takes north to east.}
      examples:
        - {op: set, at: [0, 0, 0], material: lamp}
        - {op: box, from: [0, 0, 0], to: [7, 4, 7], hollow: true, material: brick}
        - {op: sphere, center: [0, 9, 0], radius: 4, material: leaves}
        - {op: cylinder, from: [0, 0, 0], to: [9, 0, 0], radius: 2, material: metal}
        - {op: cylinder, center: [0, 0, 0], height: 6, radius: 1, material: wood}
        - {op: line, from: [0, 0, 0], to: [9, 3, 5], material: "#f00"}
        - {op: replace, find: grass, material: snow}
        - {op: voxels, list: [[0, 0, 0], [1, 0, 0, lava]], material: stone}
        - {op: layers, layers: [["###", "#.#"], ["#.."]], legend: {"#": planks}}
        - {op: paste, world: {generate: {type: menger, size: [9, 9, 9]}}, at: [4, 0, 4], turns: 1}
    Hollow: {type: boolean, description: "A wall one voxel thick, which leaves what is inside."}
    Radius: {type: number, minimum: 0, description: A voxel at just this distance is inside.}
    Rotation:
      description: Right-handed. `quaternion`; or `axis` and `angle`; or `euler` and `order`.
      type: object
      additionalProperties: false
      properties:
        quaternion:
          description: "[x, y, z, w], of any length but 0."
          type: array
          minItems: 4
          maxItems: 4
          items: {type: number}
        axis: {$ref: "#/components/schemas/Point"}
        angle: {type: number, description: In degrees.}
        euler: {$ref: "#/components/schemas/Point", description: Three angles in degrees.}
        order:
          description: Angles go by place, so `zyx` is Rz(first) Ry(second) Rx(third).
          enum: [xyz, xzy, yxz, yzx, zxy, zyx, xyx, xzx, yxy, yzy, zxz, zyz]
      examples:
        - {quaternion: [0, 0.383, 0, 0.924]}
        - {axis: [0, 1, 0], angle: 45}
        - {euler: [30, -20, 0], order: yxz}
    Actor:
      description: Placed as translate x rotate x scale, or by `matrix`.
      type: object
      additionalProperties: false
      properties:
        mesh:
          description: The default, `box`, is 0.8 a side, with its origin in the middle of its base.
          anyOf:
            - enum: [box]
            - $ref: "#/components/schemas/Mesh"
        world: {$ref: "#/components/schemas/World", description: A voxel model instead of a mesh.}
        material: {$ref: "#/components/schemas/MaterialName"}
        color: {$ref: "#/components/schemas/Color"}
        position: {$ref: "#/components/schemas/Point"}
        yaw: {type: number, description: Turns it as a camera turns.}
        rotation: {$ref: "#/components/schemas/Rotation"}
        scale:
          description: One factor, or one an axis. A negative one mirrors.
          anyOf:
            - type: number
            - $ref: "#/components/schemas/Point"
        matrix: {$ref: "#/components/schemas/Matrix"}
        bob:
          description: Moves it up and down with the ticks.
          type: object
          additionalProperties: false
          required: [height]
          properties:
            height: {type: number, minimum: 0, description: "How far it rises, and sinks."}
            period: {type: number, minimum: 0.001, default: 100, description: In ticks.}
      examples:
        - {mesh: box, position: [7, 3, 2], yaw: 30, color: "#d04040", bob: {height: 0.2, period: 50}}
        - {world: {generate: {type: menger, size: [9, 9, 9]}}, scale: [0.1, 0.2, 0.1]}
        - {material: metal, matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1]}
    Mesh:
      type: object
      additionalProperties: false
      required: [vertices, triangles]
      properties:
        vertices:
          description: Its corners.
          type: array
          items: {$ref: "#/components/schemas/Point"}
        triangles:
          description: Three vertices each, from 0, counter-clockwise as seen from outside.
          type: array
          items: {type: array, minItems: 3, maxItems: 3, items: {type: integer, minimum: 0}}
        normals:
          description: One a vertex. Without them the triangles are flat.
          type: array
          items: {$ref: "#/components/schemas/Point"}
        uvs:
          description: One a vertex; [0, 0] is the texture's top left corner.
          type: array
          items: {$ref: "#/components/schemas/Pair"}
      examples:
        - vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
          triangles: [[0, 1, 2]]
          normals: [[0, 0, 1], [0, 0, 1], [0, 0, 1]]
          uvs: [[0, 1], [1, 1], [0, 0]]
    Environment:
      description: Light, sky and air. The clock is never read.
      type: object
      additionalProperties: false
      properties:
        hour:
          description: Day lasts from 6 up to 18. Without it, the light is a neutral daylight.
          type: number
          minimum: 0
          maximum: 24
        weather:
          description: With `auto` it rains from 16 up to 19.
          enum: [clear, rain, auto]
          default: clear
        ticks:
          description: Moves animated textures (which repeat after 100), bobbing and rain.
          type: integer
          default: 0
        sun:
          description: Changes to the hour's direct light.
          type: object
          additionalProperties: false
          properties:
            direction: {$ref: "#/components/schemas/Point", description: Toward the sun.}
            color: {$ref: "#/components/schemas/Color"}
            intensity: {$ref: "#/components/schemas/Intensity"}
            angle:
              description: Its diameter in degrees, in a photo.
              type: number
              minimum: 0
              maximum: 90
              default: 3
        sky:
          description: An even sky of this colour, in place of the hour's.
          $ref: "#/components/schemas/Color"
        ambient:
          description: Changes to the light from all around; a number is its intensity.
          anyOf:
            - $ref: "#/components/schemas/Intensity"
            - type: object
              additionalProperties: false
              properties:
                color: {$ref: "#/components/schemas/Color"}
                intensity: {$ref: "#/components/schemas/Intensity"}
        ground:
          description: |
            An endless floor under the scene, in the colour only. `shadow` shows nothing but the
            shadow on it.
          anyOf:
            - const: shadow
            - $ref: "#/components/schemas/Color"
        fog:
          description: Has the horizon's colour unless it is given one.
          type: object
          additionalProperties: false
          required: [end]
          properties:
            start: {type: number, minimum: 0, default: 0, description: The distance of its onset.}
            end: {type: number, minimum: 0, description: The distance at which it hides all.}
            color: {$ref: "#/components/schemas/Color"}
      examples:
        - {hour: 17, weather: auto, ticks: 40, ambient: 1.2, fog: {start: 20, end: 120}}
        - {sun: {direction: [1, 2, 1], color: "#ffe0c0", intensity: 1.5}, ambient: {color: "#abf"}}
    Intensity:
      description: Multiplies the hour's brightness.
      type: number
      minimum: 0
      maximum: 100
      default: 1
    OverlayItem:
      description: Lengths are pixels from the image's top left corner. The colour is white at first.
      oneOf:
        - description: A filled rectangle.
          type: object
          additionalProperties: false
          required: [type, size]
          properties:
            type: {const: rect}
            at: {$ref: "#/components/schemas/Corner"}
            size: {$ref: "#/components/schemas/Pair", description: Width and height.}
            color: {$ref: "#/components/schemas/Color"}
        - description: A straight line.
          type: object
          additionalProperties: false
          required: [type, from, to]
          properties:
            type: {const: line}
            from: {$ref: "#/components/schemas/Pair", description: Its first pixel.}
            to: {$ref: "#/components/schemas/Pair", description: Its last pixel.}
            width: {type: number, exclusiveMinimum: 0, default: 1, description: In pixels.}
            color: {$ref: "#/components/schemas/Color"}
        - description: Text in the built-in font.
          type: object
          additionalProperties: false
          required: [type, text]
          properties:
            type: {const: text}
            at: {$ref: "#/components/schemas/Corner"}
            text: {$ref: "#/components/schemas/Words"}
            scale: {$ref: "#/components/schemas/DotSize"}
            color: {$ref: "#/components/schemas/Color"}
        - description: A PNG, tinted by the colour.
          type: object
          additionalProperties: false
          required: [type]
          properties:
            type: {const: image}
            file: {$ref: "#/components/schemas/File"}
            data: {$ref: "#/components/schemas/Data"}
            at: {$ref: "#/components/schemas/Corner"}
            size: {$ref: "#/components/schemas/Pair", description: Its own by default.}
            color: {$ref: "#/components/schemas/Color"}
        - description: A cross in the middle of the image.
          type: object
          additionalProperties: false
          required: [type]
          properties:
            type: {const: crosshair}
            scale: {$ref: "#/components/schemas/DotSize"}
            color: {$ref: "#/components/schemas/Color"}
        - description: A row of materials at the bottom; the colour marks the selected one.
          type: object
          additionalProperties: false
          required: [type]
          properties:
            type: {const: hotbar}
            slots:
              description: Nine built-ins by default; `air` is an empty slot.
              type: array
              maxItems: 32
              items: {$ref: "#/components/schemas/MaterialName"}
            selected: {type: integer, minimum: 0, default: 0, description: Counted from 0.}
            scale: {$ref: "#/components/schemas/DotSize"}
            color: {$ref: "#/components/schemas/Color"}
        - description: Text on a dark plate, just above a point of the world.
          type: object
          additionalProperties: false
          required: [type, position, text]
          properties:
            type: {const: label}
            position: {$ref: "#/components/schemas/Point"}
            text: {$ref: "#/components/schemas/Words"}
            scale: {$ref: "#/components/schemas/DotSize"}
            color: {$ref: "#/components/schemas/Color"}
      examples:
        - {type: rect, at: [10, 10], size: [120, 30], color: "#00000080"}
        - {type: line, from: [0, 0], to: [99, 49], width: 2}
        - {type: text, at: [12, 12], text: Day 3}
        - type: image
          size: [32, 32]
          data: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==
        - {type: crosshair, scale: 1}
        - {type: hotbar, slots: [grass, brick, air], selected: 1}
        - {type: label, position: [4, 9, 4], text: Tower}
    Corner:
      $ref: "#/components/schemas/Pair"
      description: The top left corner; [0, 0] by default.
    Words: {type: string, description: A line feed starts a new line.}
    DotSize:
      description: Pixels a dot. A character is 6 dots by 12.
      type: integer
      minimum: 1
      maximum: 256
      default: 2
    Camera:
      description: |
        Without `position`, `view` or `saved` it is fitted: what is visible is centred, and touches
        the margin. Angles are degrees.
      type: object
      additionalProperties: false
      properties:
        position: {$ref: "#/components/schemas/Point"}
        preset:
          description: A fitted, orthographic view from that side.
          enum: [isometric, top, bottom, north, south, east, west]
        yaw: {type: number, description: "0 looks toward -z, 90 toward +x. Fitted, it is -35."}
        pitch: {type: number, description: "Above 0 looks down. Fitted, it is 30."}
        roll: {type: number, description: Above 0 dips the camera's right side.}
        target: {$ref: "#/components/schemas/Point", description: The point to look at.}
        up: {$ref: "#/components/schemas/Point", description: "With `target`, what is to be up."}
        rotation: {$ref: "#/components/schemas/Rotation", description: Of a camera that faces -z.}
        view: {$ref: "#/components/schemas/Matrix", description: OpenGL's view matrix.}
        saved:
          description: The camera of that number in a .vox or .gox file, from 0.
          type: integer
          minimum: 0
        fit:
          description: Whether a fitted camera frames what is visible, or the box around it.
          enum: [silhouette, box]
          default: silhouette
        margin:
          description: The share of the image that a fitted camera leaves free on each side.
          type: number
          minimum: 0
          maximum: 0.499
          default: 0.05
        projection:
          description: "`stretched` sees 90 degrees across and 90 down, whatever the aspect."
          enum: [perspective, orthographic, stretched]
          default: perspective
        fov:
          description: The vertical field of view. It is 30 for a fitted camera, and 60 otherwise.
          type: number
          minimum: 0.001
          maximum: 179.999
        intrinsics: {$ref: "#/components/schemas/Intrinsics"}
        extent:
          description: An orthographic view's height in world units.
          type: number
          exclusiveMinimum: 0
        scale:
          description: |
            Pixels a voxel, in an orthographic view. With a fitted camera, a `width` or `height`
            that is not given is as large as the scene needs.
          type: number
          exclusiveMinimum: 0
        projection_matrix:
          $ref: "#/components/schemas/Matrix"
          description: The whole projection, with its own near and far.
        clip_depth:
          description: The depth range of `projection_matrix`; OpenGL's, or WebGPU's.
          enum: [minus_one_to_one, zero_to_one]
          default: minus_one_to_one
        near: {type: number, minimum: 0, default: 0.08, description: Nothing nearer is drawn.}
        far: {type: number, exclusiveMinimum: 0, description: Nothing farther is drawn.}
        aperture:
          description: The diameter of the lens in voxels, which blurs a photo. It needs perspective.
          type: number
          minimum: 0
        focus:
          description: The depth that is sharp; by default, that of the target or the scene's middle.
          type: number
          exclusiveMinimum: 0
      examples:
        - {preset: isometric, margin: 0.1}
        - {position: [72, 40, 80], yaw: 20, pitch: 10, roll: 0, fov: 70, near: 0.1, far: 500}
        - {position: [9, 9, 9], target: [0, 0, 0], up: [0, 1, 0], projection: orthographic, extent: 20}
        - view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1]
          projection_matrix: [1.5, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.1, 0]
          clip_depth: zero_to_one
    Intrinsics:
      description: OpenCV's, in pixels. The image's centre is ((width - 1) / 2, (height - 1) / 2).
      type: object
      additionalProperties: false
      required: [fx, fy, cx, cy]
      properties:
        fx: {type: number, description: The focal length across.}
        fy: {type: number, description: The focal length down.}
        cx: {type: number, description: The principal point's column.}
        cy: {type: number, description: The principal point's row.}
      examples:
        - {fx: 520, fy: 520, cx: 399.5, cy: 299.5}
    Output:
      description: The picture's size and look, and the files. Each switch overrides `quality`.
      type: object
      additionalProperties: false
      properties:
        width: {type: integer, minimum: 1, maximum: 65536, default: 800, description: In pixels.}
        height: {type: integer, minimum: 1, maximum: 65536, default: 600, description: In pixels.}
        files:
          description: What comes back. `color.apng` and the sheet's files need an `animation`.
          type: array
          minItems: 1
          uniqueItems: true
          default: [color.png]
          items:
            enum: [color.png, color.npy, depth.npy, depth.pfm, depth.png, depth.u32,
                   depth-preview.png, normal.npy, normal.png, hit.npy, frame.json, color.apng,
                   sheet.png, info.json,
                   radiance.npy, albedo.png, color.jpg, color.webp, color.gif, mask.png, label.png,
                   sheet.json, transforms.json, cameras.txt, images.txt, points3D.txt, points.ply]
        image_quality:
          description: Of JPEG and WebP. A WebP of 100 is lossless.
          type: integer
          minimum: 1
          maximum: 100
          default: 90
        quality:
          description: |
            `draft` draws opaque cubes. `standard` adds shapes, translucency, ambient occlusion,
            shadows and filtered textures. `high` adds anti-aliasing and soft shadows. `photo`
            traces light.
          enum: [draft, standard, high, photo]
          default: standard
        background:
          description: What shows where nothing is hit.
          default: sky
          anyOf:
            - enum: [sky, transparent]
            - $ref: "#/components/schemas/Color"
        depth_scale:
          description: |
            Steps of `depth.png` a world unit; by default the largest power of 2 that fits all frames.
          type: number
          exclusiveMinimum: 0
        shadows: {type: boolean, description: The sun casts shadows.}
        ambient_occlusion: {type: boolean, description: Corners are darker.}
        antialias: {type: boolean, description: "Edges are smoothed, in the colour only."}
        textures: {type: boolean, description: "Without them, each face has one colour."}
        lighting: {type: boolean, description: "Without it, a plain colour comes out as written."}
        samples: {type: integer, minimum: 1, maximum: 16384, description: A photo's paths a pixel.}
        bounces:
          description: The most times that a photo's path is scattered; 1 is direct light.
          type: integer
          minimum: 0
          maximum: 32
        denoise: {type: boolean, description: Whether a photo's light is smoothed.}
        exposure: {type: number, minimum: -20, maximum: 20, description: "A photo's, in stops."}
        outline: {type: boolean, description: Edges are drawn as dark lines.}
        grid: {type: boolean, description: "Lines run between voxels, so that they can be counted."}
      examples:
        - {width: 512, height: 512, quality: high, background: transparent, outline: true}
        - {files: [depth.png, frame.json], depth_scale: 100, shadows: false, lighting: false}
    Animation:
      description: Numbered frames, such as `color-0000.png`. The ticks advance by one a frame.
      type: object
      additionalProperties: false
      properties:
        frames: {type: integer, minimum: 1, maximum: 10000, default: 24, description: How many.}
        fps: {type: number, minimum: 0.01, maximum: 1000, default: 24, description: Of animated files.}
        turntable: {type: boolean, description: One turn of yaw at a steady framing.}
        play:
          description: |
            Steps through the frames of the world's file. `frames` is then their number by default,
            and `fps` 8.
          type: boolean
        directions:
          description: Repeats the frames from so many sides, and turns the light with the camera.
          type: integer
          minimum: 1
          maximum: 360
        views:
          description: Spreads the cameras evenly, at one distance. The service streams such a reply.
          enum: [sphere, hemisphere]
        layers:
          description: |
            A building guide: a frame for each layer, from the bottom up, under one camera. Layers
            above are absent and those below paler. `fps` is then 2 by default.
          type: boolean
        keys:
          description: |
            Cameras, evenly spaced in time. Each takes from `camera` what it neither gives nor
            contradicts.
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/Camera"}
      examples:
        - {frames: 4, fps: 12, turntable: true}
        - {frames: 3, keys: [{position: [0, 9, 30]}, {position: [30, 9, 0], yaw: -90}]}
    ProbeAnswer:
      type: object
      additionalProperties: false
      required: [points, pixels]
      properties:
        points:
          description: In the order asked; null for a point behind the camera.
          type: array
          items:
            type: [object, "null"]
            additionalProperties: false
            required: [pixel, depth, ndc, in_view, visible]
            properties:
              pixel:
                $ref: "#/components/schemas/Pair"
                description: The image's centre is (width / 2, height / 2).
              depth: {type: number, description: Along the camera's direction.}
              ndc: {$ref: "#/components/schemas/Point", description: OpenGL's device coordinates.}
              in_view: {type: boolean, description: "Inside the image, and from near to far."}
              visible: {type: boolean, description: "In view, with no surface in front of it."}
        pixels:
          description: In the order asked; null for the background.
          type: array
          items:
            type: [object, "null"]
            additionalProperties: false
            required: [depth]
            properties:
              voxel: {$ref: "#/components/schemas/Voxel"}
              face: {enum: ["+x", "-x", "+y", "-y", "+z", "-z"], description: The voxel's face.}
              material: {type: string, description: The voxel's material.}
              actor: {type: integer, description: "The actor's index, instead of a voxel."}
              depth: {type: number, description: Along the camera's direction.}
    FrameDescription:
      description: The file `frame.json`. Its numbers read back exactly.
      type: object
      additionalProperties: false
      required: [width, height, camera, quaternion, view, projection_matrix, projection_zero_to_one,
                 intrinsics, camera_to_world, bounds, depth_scale, materials, revision, warnings]
      properties:
        width: {type: integer}
        height: {type: integer}
        camera:
          $ref: "#/components/schemas/Camera"
          description: As resolved. Sent back as `camera`, it gives the same frame.
        quaternion:
          description: The camera's rotation as [x, y, z, w].
          type: array
          items: {type: number}
        view: {$ref: "#/components/schemas/Matrix", description: OpenGL's view matrix.}
        projection_matrix: {$ref: "#/components/schemas/Matrix", description: For OpenGL.}
        projection_zero_to_one: {$ref: "#/components/schemas/Matrix", description: For WebGPU.}
        intrinsics: {$ref: "#/components/schemas/Intrinsics"}
        camera_to_world:
          description: Four rows, with OpenCV's axes (x right, y down, z forward).
          type: array
          items: {type: array, items: {type: number}}
        bounds:
          description: The tight box of the visible voxels and the actors; null without any.
          type: [object, "null"]
          additionalProperties: false
          required: [min, max]
          properties:
            min: {$ref: "#/components/schemas/Point"}
            max: {$ref: "#/components/schemas/Point"}
        depth_scale: {type: number, description: Steps of `depth.png` a world unit.}
        materials:
          description: Names by number, as `hit.npy` has them.
          type: array
          items: {type: string}
        revision: {type: integer, description: Rises when a release changes any pixel.}
        warnings:
          type: array
          items: {type: string}
