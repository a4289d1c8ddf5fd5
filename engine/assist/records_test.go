package assist

import (
	"encoding/json"
	"strings"
	"testing"
)

const auditLine = `{"kind":"Event","apiVersion":"audit.k8s.io/v1","auditID":"7","verb":"create","user":{"username":"alice"},` +
	`"objectRef":{"resource":"configmaps","apiVersion":"v1","namespace":"shop","name":"b"}`

const loggedObject = `,"requestObject":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b","namespace":"shop"}}`

func TestEveryChangeTakesEffectOnAnAuditLine(t *testing.T) {
	for _, line := range []string{auditLine + "}", auditLine + loggedObject + "}"} {
		lacksObject := !strings.Contains(line, loggedObject)
		for _, change := range everyChange(0) {
			if lacksObject && change.Value == scan {
				continue
			}
			text, requests := edited(t, line, change)
			_, alone := edited(t, reviewed, change)
			stillLacksObject := lacksObject && change.Control.Field != FieldTemplate
			if !json.Valid([]byte(text)) || describeRequest(requests[0]) != describeRequest(alone[0]) || requests[0].LacksObject != stillLacksObject {
				t.Errorf("%+v gave\n%s", change, text)
			}
		}
	}
}
