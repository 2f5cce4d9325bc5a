import { greyPng } from './helpers';

/** A quad under a parent, as Maya and 3ds Max write text FBX. Its ids differ only past a double's precision. */
export const textFbx = (properties = '') => `; FBX 7.4.0 project file
FBXHeaderExtension:  {
	FBXVersion: 7400
}
Objects:  {
	Geometry: 9007199254740993, "Geometry::", "Mesh" {
		Vertices: *12 {
			a: 0,0,0,2,0,0,2,1,0
,0,1,0
		}
		PolygonVertexIndex: *6 {
			a: 0,-2,0,1,2,-4
		}
		LayerElementUV: 0 {
			MappingInformationType: "ByPolygonVertex"
			ReferenceInformationType: "IndexToDirect"
			UV: *8 {
				a: 0,1,1,1,1,0,0,0
			}
			UVIndex: *6 {
				a: -1,-1,3,2,1,0
			}
		}
	}
	Model: 9007199254740992, "Model::rig:Paw; left", "Mesh" {
		Properties70:  {
			${properties}
		}
		Shading: T
	}
	Model: 3, "Model::Root", "Null" {
		Properties70:  {
			P: "Lcl Translation", "Lcl Translation", "", "A",0,0,10
		}
	}
	Material: 4, "Material::Pads", "" {
	}
	Texture: 5, "Texture::Map", "" {
		RelativeFilename: "..\\maps\\pads.png"
	}
	Video: 6, "Video::Map", "Clip" {
		RelativeFilename: "..\\maps\\pads.png"
		Content: ,
 "${Buffer.from(greyPng(5)).toString('base64')}"
	}
}
Connections:  {
	;Model::Root, Model::RootNode
	C: "OO",3,0
	C: "OO",9007199254740992,3
	C: "OO",9007199254740993,9007199254740992
	C: "OO",4,9007199254740992
	C: "OP",5,4, "DiffuseColor"
	C: "OO",6,5
}
`;
