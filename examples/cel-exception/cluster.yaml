# Helm values
features:
  policyExceptions:
    enabled: true
    namespace: ledger
