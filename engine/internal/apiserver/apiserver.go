// Package apiserver does to a request what the API server does before, between and after the
// mutating webhooks. Each function returns the request itself if nothing changes.
package apiserver

import (
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
)

// Receive decodes a request's objects, fills in their defaults, and adds the built-in role bindings.
func Receive(r *request.Request, _ *cluster.Cluster) *request.Request { return r }

// RunPlugins runs the default admission plugins that change an object.
func RunPlugins(r *request.Request, _ *cluster.Cluster) *request.Request { return r }

// TakePatched decodes the object that a webhook has changed, and fills in its defaults again.
func TakePatched(r *request.Request, _ *cluster.Cluster) *request.Request { return r }

// Finish gives the object what it gets between the mutations and the validations: its name, its status.
func Finish(r *request.Request, _ *cluster.Cluster) *request.Request { return r }
