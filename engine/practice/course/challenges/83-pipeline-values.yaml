title: A pipeline with no cluster
topic: apply
level: medium
goal: "A pipeline runs `kyverno apply` with the values file under Cluster, and finds nothing wrong with any Pod. Repair the file. `shop` and `billing` are labelled `env: prod`, and `sandbox` is labelled `env: dev`. The ConfigMap holds `registry: registry.example.com`."
common:
  name: trusted-images
  rule: own-registry
  match: {any: [{resources: {kinds: [Pod], namespaceSelector: {matchLabels: {env: prod}}}}]}
  context: [{name: trust, configMap: {name: image-settings, namespace: platform}}]
  validate: {failureAction: Enforce, message: Use our own registry., pattern: {spec: {containers: [{image: "{{ trust.data.registry }}/*"}]}}}
start:
  cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    globalValues:
      env: prod
      registry: registry.example.com
hints:
- A namespace's labels are no variable. List each namespace under `namespaceSelector`, with its `name` and `labels`.
- A variable goes by the whole path that the rule reads, which starts with the name of the context entry.
moral: A run in which every count is 0 exits with 0 too. Keep one manifest that must fail, to see that the rule runs.
requests:
- {do: CREATE Pod shop/web, image: "docker.io/nginx:1.27", want: fail}
- {do: CREATE Pod shop/cart, image: "registry.example.com/cart:2.1", want: pass}
- {do: CREATE Pod billing/ledger, image: "registry.example.org/ledger:4.0", want: fail}
- {do: CREATE Pod billing/mailer, image: "registry.example.com/mailer:1.0", want: pass}
- {do: CREATE Pod sandbox/web, image: "docker.io/nginx:1.27", want: none}
solution:
  cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector:
    - name: shop
      labels: {env: prod}
    - name: billing
      labels: {env: prod}
    - name: sandbox
      labels: {env: dev}
    globalValues:
      trust.data.registry: registry.example.com
cheats:
- cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector: [{name: shop, labels: {env: prod}}]
    globalValues: {trust.data.registry: registry.example.com}
- cluster: |
    apiVersion: cli.kyverno.io/v1alpha1
    kind: Values
    namespaceSelector: [{name: shop, labels: {env: prod}}, {name: billing, labels: {env: prod}}]
    globalValues: {image-settings.data.registry: registry.example.com}
