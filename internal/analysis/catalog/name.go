package catalog

import "github.com/boundless-life/life/internal/rule"

// InRule reports whether the entry is a pattern of the rule r, on any grid.
func (e Entry) InRule(r rule.Rule) bool {
	if e.Rule == "" {
		return r.OnPlane() == rule.Rule{}
	}
	own, err := rule.Parse(e.Rule)
	return err == nil && own == r.OnPlane()
}

// NameOf returns the name of the object that has an apgcode in the rule r, or "".
func NameOf(apgcode string, r rule.Rule) string {
	if e, ok := ByCode(apgcode); ok && e.InRule(r) {
		return e.Name
	}
	return ""
}
