package quickjson

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

type inner struct {
	Path string `json:"path"`
}

type sample struct {
	inner
	Text    string   `json:"text"`
	Offset  int      `json:"offset"`
	All     bool     `json:"all"`
	Answers []string `json:"answers"`
	Sources []inner  `json:"sources"`
	Signoff *inner   `json:"signoff"`
}

func FuzzWhatIsReadIsWhatEncodingJSONReads(f *testing.F) {
	for _, seed := range []string{
		`{"text":"a\n\"b\\","path":"\u00e9\ud83d\ude00\ud83d","offset":-3,"all":true,"answers":["x",null],"sources":[{"path":"p"}],"signoff":{}}`,
		`{"text":"a"} x`, "{\"text\":\"raw\ttab\"}", "{\"text\":\"\xff\"}", `{"Text":"a"}`, `{"offset":1.5}`, `{"offset":01}`, `null`, `{"text":"a","text":null}`, `{"answers":[]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want sample
		if Strict(data, &got) {
			if err := json.Unmarshal(data, &want); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q was read as %+v; encoding/json gives %+v, %v", data, got, want, err)
			}
		}
		if Part(data, &struct{}{}) && !json.Valid(data) {
			t.Errorf("%q was taken for JSON", data)
		}
	})
}

func TestBracketsCountOnlyOutsideStrings(t *testing.T) {
	deep := strings.Repeat("[", 2*mostDepth) + strings.Repeat("]", 2*mostDepth)
	for data, want := range map[string]bool{`{"a":"\"` + deep + `"}`: true, `{"a":"\\","b":` + deep + `}`: false} {
		if got := Part([]byte(data), &struct{}{}); got != want {
			t.Errorf("%.20s: read is %v, want %v", data, got, want)
		}
	}
}
