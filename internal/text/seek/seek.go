// Package seek is package rx under another name.
package seek

import "github.com/edagent/ed-agent/internal/text/rx"

// A Pattern is an [rx.Pattern].
type Pattern = rx.Pattern

// New is [rx.New].
func New(expr string) *Pattern { return rx.New(expr) }

// NewSet is [rx.NewSet].
func NewSet(patterns ...*Pattern) *rx.Set { return rx.NewSet(patterns...) }
