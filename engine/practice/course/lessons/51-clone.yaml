title: Cloning
competency: generation
summary: "`clone` copies one object of the cluster, and can rename it. `cloneList` copies all of its `kinds` that its `selector` takes. Each names the source. `generate.namespace` is where copies go."
text: |
  In place of `data`, a rule can copy what is in the cluster already. That keeps the content out of
  the policy, which anyone may be able to read. A rule has only one of `data`, `clone` and `cloneList`.

  `clone` has the `namespace` and `name` of one source. The `namespace` and `name` beside it, in
  `generate`, are those of the copy. If the source does not exist, the rule gives an error, and the
  trigger is admitted all the same.

  `cloneList` has a source `namespace` and `kinds`, each with its version: `v1/ConfigMap`,
  `networking.k8s.io/v1/NetworkPolicy`. It copies every such object, and each copy keeps its name. To
  copy fewer, give it a label `selector`, such as `selector: {matchLabels: {tier: basic}}`.

  A copy is not edited on the way. It has the source's content and labels, and some labels of
  Kyverno's. To clone Secrets, Kyverno needs permissions that it does not have by default.

  This scenario has its sources under Cluster.
scenario:
  common: {name: shared-settings, rule: copy-settings, match: {any: [{resources: {kinds: [Namespace]}}]}}
  policy:
    generate:
      name: ca-bundle
      namespace: "{{ request.object.metadata.name }}"
      cloneList: {namespace: platform, kinds: [v1/ConfigMap]}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: ca-bundle, namespace: platform, labels: {share: "true"}}
    data: {issuer: internal-ca}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: proxy, namespace: platform, labels: {share: "true"}}
    data: {port: "3128"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: on-call, namespace: platform, labels: {share: "false"}}
    data: {primary: dana}
  requests:
  - {do: CREATE Namespace shop, makes: {ConfigMap shop/ca-bundle: {}, ConfigMap shop/proxy: {}, ConfigMap shop/on-call: {}}}
predict:
  ask: Which ConfigMaps does the new Namespace get?
  answer: All three.
  wrong: [Only `ca-bundle`., "`ca-bundle` and `proxy`.", None.]
task:
  goal: "Copy only the ConfigMaps of `platform` that are labelled `share: \"true\"`."
  hints: ["`cloneList` pays no heed to `name`. Give it a `selector` with `matchLabels`, and quote `\"true\"`."]
  requests:
  - {do: CREATE Namespace shop, makes: {ConfigMap shop/ca-bundle: {data.issuer: internal-ca}, ConfigMap shop/proxy: {data.port: "3128"}}, must: "Must get copies of `ca-bundle` and `proxy`, and no others."}
  - {do: UPDATE Namespace billing, makes: {ConfigMap billing/ca-bundle: {}, ConfigMap billing/proxy: {}}, must: "Must get copies of `ca-bundle` and `proxy`, and no others."}
  - {do: CREATE Service shop/web, makes: {}, must: "Nothing may be copied."}
  solution:
    generate:
      namespace: "{{ request.object.metadata.name }}"
      cloneList: {namespace: platform, kinds: [v1/ConfigMap], selector: {matchLabels: {share: "true"}}}
questions:
- id: clone-direction
  ask: The Namespace `shop` is created. What does this rule do?
  show: true
  answer: It copies `platform/proxy-eu` to `shop/proxy`.
  wrong: [It copies `platform/proxy` to `shop/proxy-eu`., It copies `shop/proxy` to `platform/proxy-eu`., It copies `platform/proxy-eu` to `shop/proxy-eu`.]
  why: What is under `clone` is the source. The `name` and `namespace` beside it are the copy's.
  scenario:
    common: {name: shared-proxy, rule: copy-proxy, match: {any: [{resources: {kinds: [Namespace]}}]}}
    policy:
      generate: {apiVersion: v1, kind: ConfigMap, name: proxy, namespace: "{{ request.object.metadata.name }}", clone: {namespace: platform, name: proxy-eu}}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: proxy-eu, namespace: platform}
      data: {region: eu}
    requests: [{do: CREATE Namespace shop, makes: {ConfigMap shop/proxy: {data.region: eu}}}]
- id: clone-without-source
  ask: A rule clones a ConfigMap into each new Namespace, but the source does not exist. What happens when a Namespace is created?
  answer: "It is admitted, and gets no ConfigMap."
  wrong: ["It is admitted, and gets an empty ConfigMap.", It is refused until the source exists again., It is refused unless `failurePolicy` is `Ignore`.]
  why: The source is read after admission, by the background controller. The error is in the `UpdateRequest` and in that controller's log, and the requester never sees it.
  scenario:
    policy:
      name: shared-proxy
      rule: copy-proxy
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: v1, kind: ConfigMap, name: proxy, namespace: "{{ request.object.metadata.name }}", clone: {namespace: platform, name: proxy}}
    cluster: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: ca-bundle, namespace: platform}
      data: {issuer: internal-ca}
    requests: [{do: CREATE Namespace shop, want: error allowed, makes: {}}]
- id: clone-with-data
  ask: To change one key of a copy, an author writes both `clone` and `data`. What comes of it?
  answer: Kyverno refuses the policy.
  wrong: ["`data` is merged into the copy.", "`data` is ignored.", "`data` is used only if the source is absent."]
  why: A rule has one source of content, and a copy is not edited on the way.
  scenario:
    policy:
      name: shared-proxy
      rule: copy-proxy
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate:
        apiVersion: v1
        kind: ConfigMap
        name: proxy
        namespace: "{{ request.object.metadata.name }}"
        clone: {namespace: platform, name: proxy}
        data: {data: {port: "8080"}}
    requests: [{do: CREATE Namespace shop, want: invalid-policy}]
- id: clone-across-namespaces
  ask: A team may create a `Policy` in `shop`. Can it use one to clone a ConfigMap from `platform`?
  answer: "No: a `Policy` clones only within its own namespace."
  wrong: ["Yes, if the copy goes to `shop`.", "Yes, if the team may read that ConfigMap.", "No: a `Policy` cannot have a generate rule."]
  why: Kyverno copies with its own permissions, so it refuses a `Policy` whose source or downstream is in another namespace. That takes a `ClusterPolicy`.
  scenario:
    policy:
      name: shared-proxy
      namespace: shop
      rule: copy-proxy
      match: {any: [{resources: {kinds: [Deployment]}}]}
      generate: {apiVersion: v1, kind: ConfigMap, name: proxy, namespace: shop, clone: {namespace: platform, name: proxy}}
    requests: [{do: CREATE Deployment shop/web, want: invalid-policy}]
