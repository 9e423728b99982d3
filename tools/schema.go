package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"

	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/quickjson"
)

// schemaOf returns T's JSON Schema with no references, which some hosts cannot
// follow. Arguments are closed; results are open, so that they can gain fields.
func schemaOf[T any](closed bool) func() json.RawMessage {
	return sync.OnceValue(func() json.RawMessage {
		reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true, AllowAdditionalProperties: !closed}
		schema := reflector.ReflectFromType(reflect.TypeFor[T]())
		schema.Version = ""
		data, err := json.Marshal(schema)
		if err != nil {
			panic(err) // the types are ours, and a test builds every schema
		}
		return data
	})
}

// decodeArguments is strict, and its errors name the argument.
func decodeArguments[Args any](raw json.RawMessage, schema func() json.RawMessage) (args Args, err error) {
	if len(bytes.TrimSpace(raw)) == 0 {
		return args, nil
	}
	if quick := new(Args); quickjson.Strict(raw, quick) {
		return *quick, nil
	}
	if !json.Valid(raw) {
		// A file of arguments may have been saved with a byte order mark or as UTF-16.
		if text, err := doc.Decode(raw); err == nil {
			raw = []byte(text)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&args); err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return args, nil
		}
		return args, errors.New("the arguments must be one JSON object, with nothing after it")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return args, fmt.Errorf("the argument %q must be %s, not a JSON %s", field, jsonKind(wrong.Type), wrong.Value)
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		var known struct{ Properties map[string]json.RawMessage }
		name, _ := strconv.Unquote(quoted)
		_ = json.Unmarshal(schema(), &known) // without the names the error only lacks its hint
		return args, english.Unknown("argument", name, slices.Sorted(maps.Keys(known.Properties)))
	}
	return args, fmt.Errorf("the arguments must be a JSON object: %w", err)
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	default:
		return "a whole number"
	}
}

// JSON returns a result as its output schema describes it: an empty list is
// [], never null, and angle brackets are not escaped.
func JSON(result Result, indent bool) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if indent {
		encoder.SetIndent("", "  ")
	}
	err := encoder.Encode(Filled(result))
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Filled returns result with an empty list in place of each nil one, for a caller that encodes it.
func Filled(result Result) Result {
	fillLists(reflect.ValueOf(result))
	return result
}

func fillLists(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		fillLists(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			fillLists(v.Field(i))
		}
	case reflect.Slice:
		if v.IsNil() && v.CanSet() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		for i := 0; i < v.Len() && v.Type().Elem().Kind() == reflect.Struct; i++ {
			fillLists(v.Index(i))
		}
	default:
	}
}
