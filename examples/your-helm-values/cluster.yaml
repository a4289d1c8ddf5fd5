config:
  excludeUsernames:
    - system:serviceaccount:flux-system:*
