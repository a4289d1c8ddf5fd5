# The domains, weights and competencies are those of the CNCF's curriculum. The order is ours.
source: Kyverno Certified Associate (KCA) exam curriculum, CNCF, November 2024
url: https://github.com/cncf/curriculum/blob/fff366a09804e68735c747f82080fdbd6038f056/KCA_Curriculum.pdf
domains:
- id: applying
  title: Applying policies
  weight: 10
  competencies:
  - id: selection
    title: Resource selection
    docs: https://kyverno.io/docs/policy-types/cluster-policy/match-exclude/
  - id: settings
    title: Common policy settings
    docs: https://kyverno.io/docs/policy-types/cluster-policy/policy-settings/
  - id: in-cluster
    title: Applying policy in a cluster
    docs: https://kyverno.io/docs/guides/applying-policies/
- id: writing
  title: Writing policies
  weight: 32
  competencies:
  - id: validation
    title: Validation rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/validate/
  - id: preconditions
    title: Preconditions
    docs: https://kyverno.io/docs/policy-types/cluster-policy/preconditions/
  - id: variables
    title: Variables and API calls
    docs: https://kyverno.io/docs/policy-types/cluster-policy/variables/
  - id: background
    title: Background scans
    docs: https://kyverno.io/docs/guides/reports/
  - id: autogen
    title: Autogen rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/autogen/
  - id: mutation
    title: Mutation rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/mutate/
  - id: json-patches
    title: JSON patches
    docs: https://kyverno.io/docs/policy-types/cluster-policy/mutate/
  - id: generation
    title: Generation rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/generate/
  - id: verify-images
    title: VerifyImage rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/verify-images/overview/
    untaught: "Keys, signatures and attestations, which need a registry."
  - id: cel
    title: Common Expression Language (CEL)
    docs: https://kyverno.io/docs/policy-types/validating-policy/
  - id: cleanup
    title: Cleanup policies
    docs: https://kyverno.io/docs/policy-types/cleanup-policy/
    untaught: "They delete on a schedule, in a running cluster."
- id: management
  title: Policy management
  weight: 10
  competencies:
  - id: reports
    title: Policy reports
    docs: https://kyverno.io/docs/guides/reports/
  - id: exceptions
    title: PolicyExceptions
    docs: https://kyverno.io/docs/guides/exceptions/
  - id: metrics
    title: Kyverno metrics
    docs: https://kyverno.io/docs/reference/metrics/
    untaught: "Only running controllers have metrics."
- id: cli
  title: Kyverno CLI
  weight: 12
  competencies:
  - id: cli-test
    title: "`kyverno test`"
    docs: https://kyverno.io/docs/guides/testing-policies/
  - id: cli-apply
    title: "`kyverno apply`"
    docs: https://kyverno.io/docs/kyverno-cli/reference/kyverno_apply/
    untaught: "Running the command, and its rarer options."
  - id: cli-jp
    title: "`kyverno jp`"
    docs: https://kyverno.io/docs/kyverno-cli/reference/kyverno_jp/
    untaught: "Running the command, which takes a terminal."
  - id: cli-install
    title: Installing the CLI
    docs: https://kyverno.io/docs/subprojects/kyverno-cli/
    untaught: "It is a matter of package managers and downloads."
- id: fundamentals
  title: Fundamentals of Kyverno
  weight: 18
  competencies:
  - id: policies
    title: Policies and rules
    docs: https://kyverno.io/docs/policy-types/cluster-policy/overview/
  - id: yaml
    title: YAML manifests
    docs: https://kyverno.io/docs/policy-types/cluster-policy/tips/
  - id: admission
    title: Admission controllers
    docs: https://kyverno.io/docs/guides/admission-controllers/
  - id: oci
    title: OCI images
    docs: https://kyverno.io/docs/policy-types/cluster-policy/external-data-sources/
    untaught: "Layers, manifests and registries."
- id: installation
  title: Installation, configuration and upgrades
  weight: 18
  competencies:
  - id: helm
    title: Helm-based installation and configuration
    docs: https://kyverno.io/docs/installation/installation/
    untaught: "Running Helm, and the values that change no answer, such as replicas, resources and certificates."
  - id: flags
    title: Controller configuration with flags
    docs: https://kyverno.io/docs/installation/customization/
    untaught: "The flags for logging, metrics, registries, kinds of report and tuning."
  - id: rbac
    title: RBAC, roles and permissions
    docs: https://kyverno.io/docs/installation/customization/
    untaught: "The roles of people who read policies and reports."
  - id: crds
    title: Kyverno's custom resource definitions
    docs: https://kyverno.io/docs/crds/
    untaught: "They are explored with `kubectl explain`, in a cluster."
  - id: ha
    title: High-availability installations
    docs: https://kyverno.io/docs/guides/high-availability/
    untaught: "Replicas and leader election need a running cluster."
  - id: upgrading
    title: Upgrading Kyverno
    docs: https://kyverno.io/docs/installation/upgrading/
    untaught: "It needs a running installation."
