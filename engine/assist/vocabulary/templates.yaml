# Requests to start from. NAMESPACE stands for the namespace of the request that is replaced.
A Pod:
  help: A bare manifest is a CREATE by the default user.
  text: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: NAMESPACE
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: nginx:1.27
An update:
  help: An UPDATE has the object before and after.
  text: |
    operation: UPDATE
    userInfo:
      username: alice
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, namespace: NAMESPACE}
      spec:
        replicas: 3
    oldObject:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, namespace: NAMESPACE}
      spec:
        replicas: 1
kubectl delete:
  help: A DELETE has only the old object.
  text: |
    operation: DELETE
    userInfo:
      username: alice
    oldObject:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        namespace: NAMESPACE
      spec:
        replicas: 3
kubectl exec:
  help: A CONNECT to `Pod/exec`, whose object has no name and no labels.
  text: |
    operation: CONNECT
    userInfo:
      username: alice
    resource: {group: "", version: v1, resource: pods}
    subResource: exec
    name: web
    namespace: NAMESPACE
    object:
      apiVersion: v1
      kind: PodExecOptions
      container: web
      command: [sh]
      stdin: true
      tty: true
kubectl scale:
  help: An UPDATE of `Deployment/scale`, whose object is a `Scale`.
  text: |
    operation: UPDATE
    userInfo:
      username: alice
    resource: {group: apps, version: v1, resource: deployments}
    subResource: scale
    object:
      apiVersion: autoscaling/v1
      kind: Scale
      metadata: {name: web, namespace: NAMESPACE}
      spec:
        replicas: 3
    oldObject:
      apiVersion: autoscaling/v1
      kind: Scale
      metadata: {name: web, namespace: NAMESPACE}
      spec:
        replicas: 1
An eviction:
  help: What `kubectl drain` sends is a CREATE of `Pod/eviction`, not a DELETE.
  text: |
    operation: CREATE
    userInfo:
      username: alice
    resource: {group: "", version: v1, resource: pods}
    subResource: eviction
    object:
      apiVersion: policy/v1
      kind: Eviction
      metadata:
        name: web
        namespace: NAMESPACE
A ServiceAccount’s request:
  help: A Deployment that a pipeline applies.
  text: |
    operation: CREATE
    userInfo:
      username: system:serviceaccount:ci:deployer
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        namespace: NAMESPACE
      spec:
        replicas: 3
A background scan:
  help: Kyverno checks an existing object, with no requester and no filters.
  text: |
    background: true
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        namespace: NAMESPACE
      spec:
        replicas: 3
