title: Our registry only
topic: image-names
level: medium
goal: Every image of a Pod, init containers included, must come from the registry `registry.example.com`, and must not run the tag `latest`, written or implied. An image that has only a digest is fine. Refuse any other Pod.
common: {name: trusted-images, rule: check-images, match: {any: [{resources: {kinds: [Pod]}}]}}
start:
  validate:
    failureAction: Enforce
    message: Use a fixed version from registry.example.com.
    pattern: {spec: {containers: [{image: "registry.example.com* & !*:latest"}]}}
hints:
- The pattern reads the text as it was typed. Which hosts start with that name, and which images run `latest` without saying so?
- "Use `deny` with two conditions under `any`. `{{ images.*.*.registry[] }}` lists the registries of all containers, and `{{ images.*.*.tag[] }}` their tags."
- Deny if the registries are `AnyNotIn` the one that is allowed, or the tags are `AnyIn` a list that holds `latest`.
moral: Let Kyverno take the name apart. A pattern on the raw text has to foresee every way of spelling it.
requests:
- {do: CREATE Pod shop/web, image: registry.example.com/shop/web, want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", want: allowed}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:latest", want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web@sha256:…", want: allowed}
- {do: CREATE Pod shop/web, image: "registry.example.com.example.net/shop/web:1.4", want: denied}
- {do: CREATE Pod shop/web, image: "shop/web:1.4", want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", initImage: "busybox:1.37", want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", initImage: registry.example.com/setup, want: denied}
- {do: CREATE Pod shop/web, image: "registry.example.com/shop/web:1.4", initImage: "registry.example.com/setup:2", want: allowed}
solution:
  validate:
    failureAction: Enforce
    message: Use a fixed version from registry.example.com.
    deny:
      conditions:
        any:
        - {key: "{{ images.*.*.registry[] }}", operator: AnyNotIn, value: [registry.example.com]}
        - {key: "{{ images.*.*.tag[] }}", operator: AnyIn, value: [latest]}
cheats:
- validate: {failureAction: Enforce, pattern: {spec: {containers: [{image: "registry.example.com/*:* & !*:latest"}]}}}
- validate:
    failureAction: Enforce
    deny:
      conditions:
        any:
        - {key: "{{ images.*.*.registry[] }}", operator: AllNotIn, value: [registry.example.com]}
        - {key: "{{ images.*.*.tag[] }}", operator: AnyIn, value: [latest]}
