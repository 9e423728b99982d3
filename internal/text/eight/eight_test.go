package eight

import "testing"

func TestBetweenMarksEachByteAlone(t *testing.T) {
	for _, neighbour := range []byte{0, 'M', 0x7F, 0xFF} {
		for c := range 256 {
			text := []byte{neighbour, neighbour, neighbour, byte(c), neighbour, neighbour, neighbour, neighbour}
			marked := Between(Of(string(text)), 'A', 'Z')>>(3*8)&0xFF == 0x80
			if marked != (c >= 'A' && c <= 'Z') {
				t.Errorf("%q: marked is %v", text, marked)
			}
		}
	}
}
