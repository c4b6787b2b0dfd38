<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fibresect/Fibresect/model">
    <file>weights.f32</file>
    <file>NOTICE</file>
  </gresource>
</gresources>
