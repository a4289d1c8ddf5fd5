package cluster

var (
	flagGeneratesNative = flag{
		name: "generateValidatingAdmissionPolicy", feature: "generateValidatingAdmissionPolicy", field: "enabled", standard: "true", controllers: admissionOnly,
		variable: "FLAG_GENERATE_VALIDATING_ADMISSION_POLICY",
	}
	flagScansNative = flag{name: "validatingAdmissionPolicyReports", feature: "validatingAdmissionPolicyReports", field: "enabled", standard: "true", controllers: reportsOnly}
)

// GeneratesNative is on if Kyverno makes a ValidatingAdmissionPolicy of a policy that asks for one.
func (s *Settings) GeneratesNative() Flag { return s.flagOf(flagGeneratesNative, Admission) }

// ScansNative is on if background scans run ValidatingAdmissionPolicies.
func (s *Settings) ScansNative() Flag { return s.flagOf(flagScansNative, Reports) }
