loco_add_subdirectories()
