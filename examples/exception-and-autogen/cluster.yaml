# Helm values
features:
  policyExceptions:
    enabled: true
    namespace: team-a
