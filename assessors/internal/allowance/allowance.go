// Package allowance bounds work that reads the same text again for each of many
// places, so that it stays in proportion to the input.
package allowance

// An Allowance is a number of bytes that may still be read or made.
type Allowance struct{ left int }

// least spares small inputs any bound that they could meet in earnest.
const least = 1 << 20

// For returns the allowance for reading an input a number of times over.
func For(input string, times int) *Allowance { return &Allowance{least + times*len(input)} }

// Spend takes n bytes, and reports whether there were that many.
func (a *Allowance) Spend(n int) bool {
	a.left = max(a.left-n, -1)
	return !a.Spent()
}

// Spent reports whether more has been asked for than there was.
func (a *Allowance) Spent() bool { return a.left < 0 }
