package apiserver

func widgets(schema string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.com, names: {kind: Widget, plural: widgets},
  versions: [{name: v1, subresources: {status: {}}, schema: {openAPIV3Schema: ` + schema + `}}]}}`
}

const template = "template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1', resources: {limits: {cpu: 1}}}]}}"

// ways give what a mutation and a validation see of each request.
var ways = []struct{ name, request, cluster, mutations, validations string }{
	{name: "zero values", request: pod("hostNetwork: false, hostUsers: false, nodeName: '', hostAliases: [], affinity: null"), mutations: `
		object.spec.hostNetwork = absent
		object.spec.hostUsers = false
		object.spec.nodeName = absent
		object.spec.hostAliases = absent
		object.spec.affinity = absent
		object.spec.containers.0.resources = {}`},
	{name: "what is wrong is kept", request: manifest("apps/v1/Deployment", "spec: {replicas: two, strategy: fast, paused: '', colour: ''}"), mutations: `
		object.spec.replicas = two
		object.spec.strategy = fast
		object.spec.paused = ''
		object.spec.colour = ''`},
	{name: "quantities", request: manifest("v1/ResourceQuota", "spec: {hard: {a: 0.5, b: 1024Mi, c: 2, d: 100u, e: '1.125', f: lots, g: 1e999999999}}"), mutations: `
		object.spec.hard = {a: 500m, b: 1Gi, c: '2', d: 1m, e: '1.125', f: lots, g: 1e999999999}`},
	{name: "stringData", request: manifest("v1/Secret", "data: {a: eA==, b: eA==}, stringData: {a: hi}"), mutations: `
		object.data = {a: aGk=, b: eA==}
		object.stringData = absent
		object.type = Opaque`},
	{name: "a Pod", request: manifest("v1/Pod", "metadata: {generateName: job-, uid: pasted}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 1, memory: 1Gi}}}]}"), mutations: `
		name = absent
		object.metadata = {generateName: job-, namespace: default}
		object.spec.containers.0.imagePullPolicy = Always
		object.spec.containers.0.resources.requests = {cpu: '1', memory: 1Gi}
		object.spec.serviceAccount = default
		object.spec.priority = 0
		object.spec.tolerations.1.tolerationSeconds = 300
		object.status = {}`, validations: `
		name = job-x7k2p
		object.metadata.name = job-x7k2p
		object.metadata.generation = 1
		object.status = {phase: Pending, qosClass: Guaranteed}`},
	{name: "a Pod that declines", request: pod("automountServiceAccountToken: false, tolerations: [{operator: Exists}]"), mutations: `
		object.spec.volumes = absent
		object.spec.tolerations = [{operator: Exists}]`},
	{name: "a Pod's own resources", request: manifest("v1/Pod", `spec: {resources: {limits: {cpu: 4, memory: 1Gi}}, containers: [{resources: {requests: {cpu: 1}}}],
  initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 1}}}, {resources: {requests: {cpu: 2}}}]}`), mutations: `
		object.spec.resources.requests = {cpu: '3', memory: 1Gi}`},
	{name: "a template is not a Pod", request: manifest("apps/v1/Deployment", "spec: {"+template+"}"), mutations: `
		object.spec.replicas = 1
		object.spec.strategy.rollingUpdate.maxSurge = 25%
		object.spec.template.spec.containers.0.resources.requests = absent
		object.spec.template.spec.serviceAccountName = absent`},
	{name: "a Job", request: manifest("batch/v1/Job", "spec: {parallelism: 2, "+template+"}"), mutations: `
		object.spec.completions = absent
		object.metadata.labels = {app: web}`, validations: `
		object.metadata.labels.job-name = web
		object.spec.template.metadata.labels.job-name = web`},
	{name: "a Job with labels of its own", request: manifest("batch/v1/Job", "metadata: {name: web, labels: &all {app: web}}, spec: {template: {metadata: {labels: *all}}}"), validations: `
		object.metadata.labels = {app: web}`},
	{name: "a Service", request: manifest("v1/Service", "spec: {type: NodePort, ports: [{port: 80}]}"), mutations: `
		object.spec.ports = [{port: 80, protocol: TCP, targetPort: 80}]
		object.spec.clusterIP = absent`, validations: `
		object.spec.ports.0.nodePort = 31000
		object.spec.clusterIPs = [10.96.0.100]`},
	{name: "a headless Service", request: manifest("v1/Service", "spec: {clusterIP: None}"), validations: `
		object.spec.ipFamilies = [IPv4, IPv6]`},
	{name: "a Namespace", request: manifest("v1/Namespace", "metadata: {generateName: team-}"), mutations: `
		object.metadata.labels = absent`, validations: `
		object.metadata.labels = {kubernetes.io/metadata.name: team-x7k2p}
		object.spec.finalizers = [kubernetes]`},

	{name: "the cluster's objects", request: pod("serviceAccountName: quiet"), cluster: `
{apiVersion: v1, kind: ServiceAccount, metadata: {name: quiet}, automountServiceAccountToken: false, imagePullSecrets: [{name: key}]}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 5, globalDefault: true}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: 0.5}}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: l, namespace: other}, spec: {limits: [{type: Container, max: {memory: 1Gi}}]}}`, mutations: `
		object.spec.volumes = absent
		object.spec.imagePullSecrets = [{name: key}]
		object.spec.priorityClassName = low
		object.spec.priority = 5
		object.spec.containers.0.resources = {limits: {cpu: 500m}, requests: {cpu: 500m}}`},
	{name: "a RuntimeClass", request: pod("runtimeClassName: kata, tolerations: [{operator: Exists}]"), cluster: `{apiVersion: node.k8s.io/v1, kind: RuntimeClass,
  metadata: {name: kata}, overhead: {podFixed: {cpu: 0.25}}, scheduling: {nodeSelector: {vm: "true"}, tolerations: [{key: vm}]}}`, mutations: `
		object.spec.overhead = {cpu: 250m}
		object.spec.nodeSelector = {vm: "true"}
		object.spec.tolerations = [{operator: Exists}, {key: vm}]`},
	{name: "a default class", request: manifest("v1/PersistentVolumeClaim", ""),
		cluster: "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: ssd, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}}", mutations: `
		object.spec.storageClassName = ssd
		object.metadata.finalizers = [kubernetes.io/pvc-protection]`},
	{name: "a schema", request: manifest("example.com/v1/Widget", "spec: {a: null, b: null, c: null, parts: [{}]}, status: {ready: true}"),
		cluster: widgets("{properties: {spec: {properties: {a: {default: 1}, b: {nullable: true, default: 2}, c: {}, parts: {items: {properties: {d: {default: 3}}}}}}}}"), mutations: `
		object.spec = {a: 1, b: null, parts: [{d: 3}]}`, validations: `
		object.status = absent`},

	{name: "an update", request: "{operation: UPDATE, object: " + manifest("apps/v1/Deployment", "spec: {replicas: 2}") +
		", oldObject: " + manifest("apps/v1/Deployment", "status: {replicas: 1}") + "}", mutations: `
		oldObject.spec.replicas = 1
		object.metadata.generation = 1
		object.status = {replicas: 1}`, validations: `
		object.metadata.generation = 2`},
	{name: "an update of what is stored", request: "{operation: UPDATE, object: " + manifest("v1/Service", "") +
		", oldObject: " + manifest("v1/Service", "metadata: {name: web, uid: u}, spec: {clusterIP: 10.0.0.7}") + "}", mutations: `
		object.metadata.uid = u
		object.spec.clusterIP = 10.0.0.7`},
	{name: "a status", request: "{operation: UPDATE, subResource: status, object: " + manifest("v1/Pod", "spec: {nodeName: b}, status: {phase: Running}") + ", oldObject: " + pod("nodeName: a") + "}", validations: `
		oldObject.status.phase = Pending
		object.status.phase = Running
		object.spec.nodeName = a`},
	{name: "an ephemeral container", request: "{operation: UPDATE, subResource: ephemeralcontainers, object: " + pod("nodeName: b, ephemeralContainers: [{name: debug, image: busybox}]") + ", oldObject: " + pod("") + "}", validations: `
		object.spec.ephemeralContainers.0.imagePullPolicy = Always
		object.spec.ephemeralContainers.0.volumeMounts = absent
		object.spec.nodeName = absent`},
	{name: "a scale to zero", request: "{operation: UPDATE, subResource: scale, resource: {group: apps, version: v1, resource: deployments}, name: web, object: {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 0}}}", validations: `
		object.spec = {}
		object.metadata.name = web
		object.metadata.generation = absent`},
	{name: "a deletion", request: "{operation: DELETE, object: " + pod("") + "}", validations: `
		object = null
		oldObject.spec.serviceAccountName = default`},
	{name: "a scan of what is stored", request: "{background: true, object: " + manifest("v1/Pod", "metadata: {name: web, uid: u}, spec: {containers: [{}]}, status: {phase: Running}") + "}", validations: `
		object.metadata.uid = u
		object.spec.volumes = absent
		object.status = {phase: Running}
		clusterRoles = absent`},
	{name: "an audit event", request: "{verb: create, user: {username: root, groups: ['system:masters']}, objectRef: {apiVersion: v1, resource: pods, name: web, namespace: a}}", validations: `
		object = {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}}
		clusterRoles = [cluster-admin]`},
	{name: "a ServiceAccount's roles", request: "{userInfo: {username: 'system:serviceaccount:a:b'}, clusterRoles: [edit], object: " + pod("") + "}", mutations: `
		clusterRoles = [edit, 'system:basic-user', 'system:discovery', 'system:public-info-viewer', 'system:service-account-issuer-discovery']`},
}
