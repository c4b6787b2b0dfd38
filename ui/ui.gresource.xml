<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fibresect/Fibresect">
    <file>progress.ui</file>
    <file>sidebar.ui</file>
    <file>summary-card.ui</file>
    <file>table.ui</file>
    <file>viewer.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/actions/fibresect-section-symbolic.svg">icons/fibresect-section-symbolic.svg</file>
  </gresource>
</gresources>
