operation: CREATE
object:
  apiVersion: crd.projectcalico.org/v1
  kind: NetworkPolicy
  metadata:
    name: allow-dns
    namespace: team-a
