package podsecurity

import (
	"slices"

	"whymatch/engine/internal/base/kubetype"
)

// The checks that the level `restricted` adds.

var safeVolumeTypes = []string{"configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image", "persistentVolumeClaim", "projected", "secret"}

func privilegeEscalation(p *pod, _ version) (found []*violation) {
	for _, f := range p.inContainers("allowPrivilegeEscalation") {
		switch {
		case f.Holder().Node.IsNull():
			found = append(found, required(f))
		case !f.isSet():
			found = append(found, forbidden(f, absentValue))
		default:
			found = append(found, allow(isFalse, f)...)
		}
	}
	return found
}

func restrictedCapabilities(p *pod, _ version) (found []*violation) {
	for _, drop := range p.inContainers("capabilities", "drop") {
		switch {
		case drop.Node.Len() == 0:
			found = append(found, required(drop))
		case !slices.Contains(drop.Node.Strings(), "ALL"):
			found = append(found, allowItems(oneOf("ALL"), drop)...)
		}
	}
	return append(found, allowItems(oneOf("NET_BIND_SERVICE"), p.inContainers("capabilities", "add")...)...)
}

func volumeTypes(p *pod, _ version) (found []*violation) {
	for _, volume := range p.spec.get("volumes").items() {
		if !slices.ContainsFunc(safeVolumeTypes, func(name string) bool { return volume.Node.Has(name) }) {
			found = append(found, forbidden(volume.get(typeOf(volume)), ""))
		}
	}
	return found
}

// typeOf returns a volume's first source, in the order of their declaration.
func typeOf(volume field) string {
	for _, source := range podType().Field("spec").Field("volumes").Item().Fields() {
		if source.Shape == kubetype.Struct && volume.Node.Has(source.Name) {
			return source.Name
		}
	}
	return "unknown"
}

func rootUser(p *pod, _ version) []*violation {
	return allow(func(user string) bool { return user != "0" }, p.everywhere("runAsUser")...)
}

func nonRoot(p *pod, _ version) []*violation {
	found := allow(oneOf("", "true"), p.everywhere("runAsNonRoot")...)
	if p.spec.Node.Get("securityContext", "runAsNonRoot").BoolOr(false) {
		return found
	}
	return append(found, requireInContainers(p, "runAsNonRoot")...)
}

// restrictedSeccomp names a missing profile only once none is wrong.
func restrictedSeccomp(p *pod, _ version) []*violation {
	if found := profileTypes(p, "seccompProfile"); found != nil || p.spec.Node.Has("securityContext", "seccompProfile") {
		return found
	}
	return requireInContainers(p, "seccompProfile", "type")
}

func requireInContainers(p *pod, path ...string) (found []*violation) {
	for _, f := range p.inContainers(path...) {
		if !f.isSet() {
			found = append(found, required(f))
		}
	}
	return found
}
