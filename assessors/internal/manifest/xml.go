package manifest

import (
	"github.com/edagent/ed-agent/assessors/doc"
	"github.com/edagent/ed-agent/assessors/internal/cursor"
	"github.com/edagent/ed-agent/internal/text/rx"
)

// pomElement takes the next element that matters: a field with its value, or the
// tag that opens or closes a part. All are empty when there is none.
func pomElement(c *cursor.Cursor) (field, value, part string) {
	for c.Until("<"); c.Take("<"); c.Until("<") {
		tag := *c
		tag.Take("/")
		tag.Word("")
		switch name := string((*c)[:len(*c)-len(tag)]); name {
		case "groupId", "artifactId", "version", "systemPath":
			if !tag.Take(">") {
				continue
			}
			tag.Space()
			value = tag.Until("<" + cursor.Spaces)
			if tag.Space(); tag.Take("<") {
				*c = tag
				return name, value, ""
			}
		case "dependency", "plugin", "parent", "exclusion", "project", "extension", "/dependency", "/plugin", "/parent", "/exclusion", "/project", "/extension":
			if tag.TakeOne(">" + cursor.Spaces) {
				*c = tag
				return "", "", name
			}
		}
	}
	return "", "", ""
}

// readPOM reads dependencies and plugins. The project's own coordinates, its
// parent's and exclusions are left out.
func readPOM(_ *doc.File, side []*doc.Line) []Dependency {
	var found []Dependency
	var groupID, within string
	var groupLine *doc.Line
	current := -1
	for i, l := range side {
		if startsHunk(side, i) {
			groupID, groupLine, within, current = "", nil, "", -1
		}
		for c := cursor.Cursor(l.Code); c != ""; {
			switch field, value, part := pomElement(&c); {
			case part != "":
				groupID, groupLine, within, current = "", nil, part, -1
			case field == "groupId":
				groupID, groupLine = value, l
			case field == "artifactId" && (within == "dependency" || within == "plugin" || within == "" && l.Number() > pomHeaderLines):
				if groupID == "" && within == "plugin" {
					groupID = "org.apache.maven.plugins"
				}
				current, within = len(found), "declared"
				found = append(found, Dependency{Ecosystem: Maven, Name: groupID + ":" + value, Line: l})
				if groupLine != nil {
					found[current].extend(groupLine)
				}
			case field == "version" && current >= 0 && found[current].Version == "":
				found[current].Version = value
				found[current].extend(l)
			case field == "systemPath" && current >= 0:
				found[current].Source = localPath(value)
			}
		}
	}
	return found
}

// pomHeaderLines is how far down a POM's own coordinates are expected.
const pomHeaderLines = 12

var (
	nugetName    = rx.New(`<(?:(?:Global)?PackageReference|PackageVersion|package)\s[^>]*?\b(?:Include|Update|id)="([^"]+)"`)
	nugetVersion = rx.New(`\b(?:Version|VersionOverride|version)="([^"]+)"`)
	nugetChild   = rx.New(`<Version>([^<]+)<`)
)

func readNuGet(_ *doc.File, side []*doc.Line) []Dependency {
	var found []Dependency
	for i, l := range side {
		name := group(nugetName, l.Code)
		if name == "" {
			continue
		}
		d := Dependency{Ecosystem: NuGet, Name: name, Version: group(nugetVersion, l.Code), Line: l}
		if d.Version == "" && i+1 < len(side) {
			if d.Version = group(nugetChild, side[i+1].Code); d.Version != "" {
				d.extend(side[i+1])
			}
		}
		found = append(found, d)
	}
	return found
}
