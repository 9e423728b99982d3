// Package memo remembers what a function has returned.
package memo

// Func returns compute, run at most once for each key. It is not safe for concurrent use.
func Func[Key comparable, Value any](compute func(Key) Value) func(Key) Value {
	known := map[Key]Value{}
	return func(key Key) Value {
		value, found := known[key]
		if !found {
			value = compute(key)
			known[key] = value
		}
		return value
	}
}
