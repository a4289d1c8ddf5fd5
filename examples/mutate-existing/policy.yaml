apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: track-services
spec:
  rules:
    - name: routes
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE]
      mutate:
        targets:
          - apiVersion: v1
            kind: ConfigMap
            name: routes
            namespace: "{{ request.namespace }}"
        patchStrategicMerge:
          data:
            newest: "{{ request.object.metadata.name }}"
