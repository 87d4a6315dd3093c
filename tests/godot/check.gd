# Holds each GLB in the project, as the editor imported it, to what the file says, and then lets it fall on a floor.
#
#   godot --headless --path FOLDER --import
#   godot --headless --fixed-fps 60 --path FOLDER --script check.gd
#
# Without --headless, and with `-- PICTURE.png` at the end, it also saves a picture of them all.
extends SceneTree

const SECONDS: int = 3

var faults: int = 0


func _initialize() -> void:
	var next_x: float = 0.0
	var places: Dictionary[Node3D, Vector3] = {}
	for file: String in DirAccess.get_files_at("res://"):
		if file.get_extension() != "glb":
			continue
		var model: Node3D = (load("res://" + file) as PackedScene).instantiate()
		check_import(file, model)
		root.add_child(model)
		await process_frame
		var bounds: AABB = bounds_of(model)
		model.position = Vector3(next_x - bounds.position.x, -bounds.position.y, 0)
		next_x += bounds.size.x + 1.0
		for body: Node3D in bodies_of(model):
			places[body] = body.global_position
	expect(not places.is_empty(), "there are no bodies at all")

	add_floor()
	for step: int in SECONDS * Engine.physics_ticks_per_second:
		await physics_frame
	for body: Node3D in places:
		expect(body.global_position.y > -0.05, "%s fell through the floor" % body.get_path())
		expect(body is RigidBody3D or body.global_position == places[body], "%s moved" % body.get_path())

	for picture: String in OS.get_cmdline_user_args():
		await save_picture(picture, next_x - 1.0)
	print("Every GLB is as it should be." if faults == 0 else "%d faults." % faults)
	quit(faults)


func expect(holds: bool, fault: String) -> void:
	if not holds:
		faults += 1
		printerr(fault)


func json_of(file: String) -> Dictionary:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes("res://" + file)
	return JSON.parse_string(bytes.slice(20, 20 + bytes.decode_u32(12)).get_string_from_utf8())


func bodies_of(model: Node) -> Array[Node]:
	return model.find_children("*", "PhysicsBody3D")


func bounds_of(model: Node) -> AABB:
	var boxes: Array[AABB] = []
	for shown: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
		boxes.append(shown.global_transform * shown.get_aabb())
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box))


func has_textured_skin(shown: MeshInstance3D) -> bool:
	for surface: int in shown.mesh.get_surface_count():
		var paint: BaseMaterial3D = shown.mesh.surface_get_material(surface)
		if paint.albedo_texture != null and not paint.resource_name.begins_with("sunder_interior"):
			return true
	return false


## Cut faces keep both of their textures, and the size of their tile.
func check_interiors(file: String, json: Dictionary, meshes: Array[Node]) -> void:
	var imported: Dictionary[String, BaseMaterial3D] = {}
	for shown: MeshInstance3D in meshes:
		for surface: int in shown.mesh.get_surface_count():
			var paint: BaseMaterial3D = shown.mesh.surface_get_material(surface)
			imported[paint.resource_name] = paint
	var interiors: Array = json.materials.filter(is_interior)
	expect(not interiors.is_empty(), "%s: it has no interior" % file)
	for material: Dictionary in interiors:
		var paint: BaseMaterial3D = imported[material.name]
		var tiling: Dictionary = material.pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform
		expect(paint.albedo_texture != null and paint.normal_texture != null, "%s: cut faces are plain" % file)
		expect(is_equal_approx(paint.uv1_scale.x, tiling.scale[0]), "%s: cut faces have another tile" % file)


func is_interior(material: Dictionary) -> bool:
	return material.get("name", "").begins_with("sunder_interior")


func check_import(file: String, model: Node3D) -> void:
	var json: Dictionary = json_of(file)
	var fragments: int = 0
	var bodies: int = 0
	for node: Dictionary in json.nodes:
		fragments += int(node.get("extras", {}).get("sunder", {}).has("fragment"))
		var motion: Dictionary = node.get("extensions", {}).get("OMI_physics_body", {}).get("motion", {})
		if not motion.is_empty():
			bodies += 1
			check_body(file, model.find_child(node.name), motion)

	var meshes: Array[Node] = model.find_children("*", "MeshInstance3D")
	var textured: int = meshes.filter(has_textured_skin).size()
	var colliders: int = model.find_children("*", "CollisionShape3D").size()
	expect(fragments > 0 and meshes.size() == fragments, "%s: %d of %d meshes" % [file, meshes.size(), fragments])
	expect(bodies_of(model).size() == bodies, "%s: it has not %d bodies" % [file, bodies])
	expect(textured > 0 or json.images.size() == 2, "%s: the textures of its skin are missing" % file)
	check_interiors(file, json, meshes)
	if json.has("skins"):
		var is_skinned: Callable = func(shown: MeshInstance3D) -> bool: return shown.skin != null
		var player: AnimationPlayer = model.find_child("AnimationPlayer")
		expect(meshes.all(is_skinned), "%s: a mesh has no skin" % file)
		expect(player.get_animation_list().size() == json.animations.size(), "%s: animations are missing" % file)
	else:
		expect(colliders == fragments, "%s: %d of %d colliders" % [file, colliders, fragments])
	var statics: int = model.find_children("*", "StaticBody3D").size()
	expect(statics > 0 or not file.contains("anchored"), "%s: nothing of it stands" % file)
	var counts: Array = [file, meshes.size(), textured, bodies, statics, colliders]
	print("%s: %d meshes (%d textured), %d bodies (%d static), %d colliders" % counts)


func check_body(file: String, body: Node, motion: Dictionary) -> void:
	var is_right: bool = body is StaticBody3D if motion.type == "static" else body is RigidBody3D
	expect(is_right, "%s: %s is not %s" % [file, body.name, motion.type])
	expect(not body.find_children("*", "CollisionShape3D", false).is_empty(), "%s: %s has no shape" % [file, body.name])
	if body is RigidBody3D:
		expect(is_equal_approx((body as RigidBody3D).mass, motion.mass), "%s: %s has another mass" % [file, body.name])


func add_floor() -> void:
	var ground: StaticBody3D = StaticBody3D.new()
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = WorldBoundaryShape3D.new()
	ground.add_child(collider)
	var shown: MeshInstance3D = MeshInstance3D.new()
	shown.mesh = PlaneMesh.new()
	shown.scale = Vector3.ONE * 100
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.albedo_color = Color.DIM_GRAY
	shown.material_override = paint
	ground.add_child(shown)
	root.add_child(ground)


func save_picture(path: String, width: float) -> void:
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-45, -30, 0)
	sun.shadow_enabled = true
	sun.light_energy = 0.35
	root.add_child(sun)
	var camera: Camera3D = Camera3D.new()
	camera.fov = 35
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.DIM_GRAY
	root.add_child(camera)
	camera.look_at_from_position(Vector3(width / 2, width / 4, width), Vector3(width / 2, 1, 0))
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)
